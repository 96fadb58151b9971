package document

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// YAML is written here and not by the library, whose encoder keeps an event of hundreds of bytes for every
// value until it is done, and quotes by YAML 1.2 where kubectl reads by 1.1.

// A reader may refuse a key longer than 1024 characters unless it is marked with "? ".
const longestPlainKey = 1000

// AppendYAML appends v in block style, as kubectl prints it but in the order of its keys.
// Indentation multiplies size by depth, so it gives up, and returns false, once out passes maxBytes.
func AppendYAML(out []byte, v Value, maxBytes int) ([]byte, bool) {
	w := yamlWriter{out: out, max: maxBytes}
	w.value(v, 0)
	return w.out, len(w.out) <= maxBytes
}

type yamlWriter struct {
	out []byte
	max int
}

// value writes v from the current column, and ends the line. Further lines start at indent.
func (w *yamlWriter) value(v Value, indent int) {
	switch {
	case v.Len() == 0:
		w.scalar(v, max(indent, 2))
	case v.kind == Array:
		for i, item := range v.Items() {
			if i > 0 && !w.indent(indent) {
				return
			}
			w.out = append(w.out, "- "...)
			w.value(item, indent+2)
		}
	default:
		first := true
		for key, value := range v.Members() {
			if !first && !w.indent(indent) {
				return
			}
			first = false
			w.member(key, value, indent)
		}
	}
}

func (w *yamlWriter) member(key string, value Value, indent int) {
	if spelt := spellYAMLString(key); len(spelt) <= longestPlainKey {
		w.out = append(w.out, spelt...)
	} else {
		w.out = append(w.out, "? "+spelt+"\n"...)
		w.indent(indent)
	}
	if value.Len() == 0 {
		w.out = append(w.out, ": "...)
		w.scalar(value, indent+2)
		return
	}
	if value.kind == Object {
		indent += 2
	}
	if w.out = append(w.out, ":\n"...); w.indent(indent) {
		w.value(value, indent)
	}
}

func (w *yamlWriter) indent(width int) (hasRoom bool) {
	for range width {
		w.out = append(w.out, ' ')
	}
	return len(w.out) <= w.max
}

func (w *yamlWriter) scalar(v Value, indent int) {
	switch {
	case v.kind != String:
		w.out = AppendJSON(w.out, v)
	case fitsBlockScalar(v.text):
		w.blockScalar(v.text, indent)
		return
	default:
		w.out = append(w.out, spellYAMLString(v.text)...)
	}
	w.out = append(w.out, '\n')
}

func (w *yamlWriter) blockScalar(s string, indent int) {
	s, endsLine := strings.CutSuffix(s, "\n")
	if w.out = append(w.out, '|'); !endsLine {
		w.out = append(w.out, '-')
	}
	w.out = append(w.out, '\n')
	for line := range strings.SplitSeq(s, "\n") {
		if line != "" && !w.indent(indent) {
			return
		}
		w.out = append(append(w.out, line...), '\n')
	}
}

func fitsBlockScalar(s string) bool {
	return strings.Contains(s, "\n") && !isSpace(s[0]) && utf8.ValidString(s) &&
		!strings.HasSuffix(s, "\n\n") && !strings.HasSuffix(s, " ") && !strings.Contains(s, " \n") &&
		!strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

func spellYAMLString(s string) string {
	if NeedsYAMLQuotes(s) {
		return strconv.Quote(strings.ToValidUTF8(s, string(utf8.RuneError))) // YAML has all of Go's escapes
	}
	return s
}

// Other YAML 1.1 readers take these for dates and for numbers in base 60.
var dateOrClock = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?([Tt ].*)?|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)

// NeedsYAMLQuotes reports whether s, unquoted in a block, would be read as anything but that string.
func NeedsYAMLQuotes(s string) bool {
	if PlainScalar(s).kind != String || s == "<<" || s == "=" || s == "-" || !utf8.ValidString(s) {
		return true
	}
	return strings.ContainsAny(s[:1], " ?:,[]{}#&*!|>'\"%@`") || strings.ContainsAny(s[len(s)-1:], " :") ||
		strings.HasPrefix(s, "- ") || strings.HasPrefix(s, "---") || strings.HasPrefix(s, "...") ||
		strings.Contains(s, ": ") || strings.Contains(s, " #") ||
		strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) ||
		s[0] <= '9' && dateOrClock.MatchString(s)
}
