package runner

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3" // see yaml.go
)

// plainWriter is a fast path for toYaml, which otherwise takes a third of the time of a template that uses it.
// It lays out dicts and lists as the library does, and gives up on whatever is not simple. A test holds it to
// the library.
type plainWriter struct {
	text   []byte
	gaveUp bool
}

const yamlIndent = 4

// plainYAML returns what yaml.Marshal would, or false.
func plainYAML(scratch []byte, value any) (string, bool) {
	w := plainWriter{text: scratch}
	w.value(value, 0)
	return string(w.text), !w.gaveUp
}

// value writes a value that starts where the text ends, in the column indent.
func (w *plainWriter) value(value any, indent int) {
	switch value := value.(type) {
	case dict:
		w.dict(value, indent)
	case []any:
		w.list(value, indent)
	default:
		w.scalar(value)
		w.text = append(w.text, '\n')
	}
}

func (w *plainWriter) dict(entries dict, indent int) {
	const longestKey = 64
	if len(entries) == 0 {
		w.text = append(w.text, "{}\n"...)
	}
	keys := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
	slices.SortFunc(keys, w.compareKeys)
	for i, key := range keys {
		w.gaveUp = w.gaveUp || len(key) > longestKey
		if w.gaveUp {
			return
		}
		if i > 0 {
			w.pad(indent)
		}
		w.string(key)
		w.text = append(w.text, ':')
		inner := (indent/yamlIndent + 1) * yamlIndent
		if hasItems(entries[key]) {
			w.text = append(w.text, '\n')
			w.pad(inner)
		} else {
			w.pad(1)
		}
		w.value(entries[key], inner)
	}
}

func (w *plainWriter) list(items []any, indent int) {
	if len(items) == 0 {
		w.text = append(w.text, "[]\n"...)
	}
	for i, item := range items {
		if w.gaveUp {
			return
		}
		if i > 0 {
			w.pad(indent)
		}
		w.text = append(w.text, "- "...)
		w.value(item, indent+len("- "))
	}
}

func hasItems(value any) bool {
	entries, _ := value.(dict)
	items, _ := value.([]any)
	return len(entries)+len(items) > 0
}

func (w *plainWriter) pad(width int) { w.text = appendSpaces(w.text, width) }

func (w *plainWriter) scalar(value any) {
	switch value := value.(type) {
	case nil:
		w.text = append(w.text, "null"...)
	case bool:
		w.text = strconv.AppendBool(w.text, value)
	case int:
		w.text = strconv.AppendInt(w.text, int64(value), 10)
	case int64:
		w.text = strconv.AppendInt(w.text, value, 10)
	case float64:
		w.askLibrary(value)
	case string:
		w.string(value)
	default:
		w.gaveUp = true
	}
}

func (w *plainWriter) string(text string) {
	switch {
	case text == "":
		w.text = append(w.text, `""`...)
	case isSurelyPlain(text):
		w.text = append(w.text, text...)
	case strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' }):
		w.gaveUp = true // it may take several lines, whose layout depends on where it stands
	default:
		w.askLibrary(text)
	}
}

func (w *plainWriter) askLibrary(scalar any) {
	line, err := yaml.Marshal(scalar)
	w.gaveUp = w.gaveUp || err != nil
	w.text = append(w.text, bytes.TrimSuffix(line, []byte("\n"))...)
}

func isSurelyPlain(text string) bool {
	const inNoNumberOrDate = "/ghijklmnqrsuvwy"
	startsSafely := isLetter(text[0]) || isDigit(text[0]) && strings.ContainsAny(text, inNoNumberOrDate)
	if !startsSafely || strings.HasSuffix(text, ":") || strings.HasSuffix(text, " ") || strings.Contains(text, ": ") {
		return false
	}
	if len(text) <= len("false") {
		switch strings.ToLower(text) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
			return false
		}
	}
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '#' {
			return false
		}
	}
	return true
}

// compareKeys puts other characters before letters. It gives up where the library would compare numbers.
func (w *plainWriter) compareKeys(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	switch {
	case i == len(a) || i == len(b):
		return cmp.Compare(len(a), len(b))
	case isLetter(a[i]) && isLetter(b[i]):
		return cmp.Compare(a[i], b[i])
	case isDigit(a[i]) || isDigit(b[i]) || i > 0 && isDigit(a[i-1]):
		w.gaveUp = true
		return 0
	case isLetter(a[i]):
		return 1
	case isLetter(b[i]):
		return -1
	default:
		return cmp.Compare(a[i], b[i])
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
