package yaml

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// LongestPlainKey is the length past which a key is marked with "? ", a little before a reader would refuse it.
const LongestPlainKey = 1000

// Layout is how block collections are indented below their key.
type Layout struct {
	MapIndent, ListIndent int
	// QuoteLines has a string of several lines written in quotes, and not as a block.
	QuoteLines bool
}

// KubectlLayout is the layout that kubectl prints.
var KubectlLayout = Layout{MapIndent: 2, ListIndent: 0}

// Append appends v in block style, as kubectl prints it but in the order of its keys.
// Indentation multiplies size by depth, so it gives up, and returns false, once out passes maxBytes.
func Append(out []byte, v document.Value, maxBytes int) ([]byte, bool) {
	return KubectlLayout.Append(out, v, 0, maxBytes)
}

// Append is the package's Append in this layout, for a value that starts at a column. It ends the last line.
func (l Layout) Append(out []byte, v document.Value, column, maxBytes int) ([]byte, bool) {
	w := writer{Layout: l, out: out, max: maxBytes}
	w.value(v, column)
	return w.out, len(w.out) <= maxBytes
}

type writer struct {
	Layout
	out []byte
	max int
}

// value writes v from the current column, and ends the line. Further lines start at indent.
func (w *writer) value(v document.Value, indent int) {
	switch {
	case v.Len() == 0:
		w.scalar(v, max(indent, w.MapIndent))
	case v.Kind() == document.Array:
		for i, item := range v.Items() {
			if i > 0 && !w.indent(indent) {
				return
			}
			w.out = append(w.out, "- "...)
			w.value(item, indent+len("- "))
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

func (w *writer) member(key string, value document.Value, indent int) {
	if spelt := Spell(key); len(spelt) <= LongestPlainKey {
		w.out = append(w.out, spelt...)
	} else {
		w.out = append(w.out, "? "+spelt+"\n"...)
		w.indent(indent)
	}
	if value.Len() == 0 {
		w.out = append(w.out, ": "...)
		w.scalar(value, indent+w.MapIndent)
		return
	}
	indent += w.IndentOf(value)
	w.out = append(w.out, ":\n"...)
	if w.indent(indent) {
		w.value(value, indent)
	}
}

// IndentOf is how much further in than its key a collection stands.
func (l Layout) IndentOf(v document.Value) int {
	if v.Kind() == document.Array {
		return l.ListIndent
	}
	return l.MapIndent
}

func (w *writer) indent(width int) (hasRoom bool) {
	const spaces = "                                "
	for ; width > 0; width -= len(spaces) {
		w.out = append(w.out, spaces[:min(width, len(spaces))]...)
	}
	return len(w.out) <= w.max
}

func (w *writer) scalar(v document.Value, indent int) {
	switch {
	case v.Kind() != document.String:
		w.out = document.AppendJSON(w.out, v)
	case !w.QuoteLines && fitsBlockScalar(v.Str()):
		w.blockScalar(v.Str(), indent)
		return
	default:
		w.out = append(w.out, Spell(v.Str())...)
	}
	w.out = append(w.out, '\n')
}

func (w *writer) blockScalar(s string, indent int) {
	s, endsLine := strings.CutSuffix(s, "\n")
	w.out = append(w.out, '|')
	if !endsLine {
		w.out = append(w.out, '-')
	}
	w.out = append(w.out, '\n')
	for line := range strings.SplitSeq(s, "\n") {
		if line != "" && !w.indent(indent) {
			return
		}
		w.out = append(w.out, line...)
		w.out = append(w.out, '\n')
	}
}

func fitsBlockScalar(s string) bool {
	if !strings.Contains(s, "\n") || s[0] <= ' ' || !utf8.ValidString(s) {
		return false
	}
	hasHiddenSpace := strings.HasSuffix(s, "\n\n") || strings.HasSuffix(s, " ") || strings.Contains(s, " \n")
	return !hasHiddenSpace && !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

// Spell returns a string as a scalar on one line outside brackets, in quotes if it needs them.
func Spell(s string) string {
	if NeedsQuotes(s) {
		return Quote(s)
	}
	return s
}

// Quote returns a string in double quotes.
func Quote(s string) string {
	return strconv.Quote(strings.ToValidUTF8(s, string(utf8.RuneError))) // YAML has all of Go's escapes
}

// Other YAML 1.1 readers take these for dates and for numbers in base 60.
var dateOrClock = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?([Tt ].*)?|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)

var unusualInWords = complement(setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"))

// NeedsQuotes reports whether s, unquoted in a block, would be read as anything but that string.
func NeedsQuotes(s string) bool {
	if !mayBeTyped(s) && unusualInWords.index(s) == len(s) {
		return false
	}
	if PlainScalar(s).Kind() != document.String || s == "<<" || s == "=" || s == "-" || !utf8.ValidString(s) {
		return true
	}
	badStart := s[0] != '-' && indicators[s[0]] || strings.HasPrefix(s, "- ") || strings.HasPrefix(s, "---") || strings.HasPrefix(s, "...")
	badEnd := strings.HasSuffix(s, " ") || strings.HasSuffix(s, ":")
	return badStart || badEnd || strings.Contains(s, ": ") || strings.Contains(s, " #") ||
		strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) ||
		s[0] <= '9' && dateOrClock.MatchString(s)
}
