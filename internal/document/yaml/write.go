package yaml

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// LongestPlainKey is the length past which a key is marked with "? ", a little before a reader would refuse it.
const LongestPlainKey = 1000

const mapIndent = 2

// Append appends v in block style, as kubectl prints it but in the order of its keys, and ends the last line.
// Indentation multiplies size by depth, so it gives up, and returns false, once out passes maxBytes.
func Append(out []byte, v document.Value, maxBytes int) ([]byte, bool) {
	w := writer{out: out, max: maxBytes, spell: spellAsKubectl, spellNumber: func(text string) string { return text }}
	w.value(v, 0)
	return w.out, len(w.out) <= maxBytes
}

// AppendPortable is Append for a text that every common reader must read alike, and not only kubectl.
func AppendPortable(out []byte, v document.Value, maxBytes int) ([]byte, bool) {
	w := writer{out: out, max: maxBytes, spell: Spell, spellNumber: SpellNumber}
	w.value(v, 0)
	return w.out, len(w.out) <= maxBytes
}

type writer struct {
	spell, spellNumber func(string) string

	out []byte
	max int
}

// value writes v from the current column, and ends the line. Further lines start at indent.
func (w *writer) value(v document.Value, indent int) {
	switch {
	case v.Len() == 0:
		w.scalar(v, max(indent, mapIndent))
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
	if spelt := w.spell(key); len(spelt) <= LongestPlainKey {
		w.out = append(w.out, spelt...)
	} else {
		w.out = append(w.out, "? "+spelt+"\n"...)
		w.indent(indent)
	}
	if value.Len() == 0 {
		w.out = append(w.out, ": "...)
		w.scalar(value, indent+mapIndent)
		return
	}
	if value.Kind() == document.Object {
		indent += mapIndent
	}
	w.out = append(w.out, ":\n"...)
	if w.indent(indent) {
		w.value(value, indent)
	}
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
	case v.IsNumber():
		w.out = append(w.out, w.spellNumber(v.Text())...)
	case v.Kind() != document.String:
		w.out = document.AppendJSON(w.out, v)
	case FitsBlockScalar(v.Str()):
		w.blockScalar(v.Str(), indent)
		return
	default:
		w.out = append(w.out, w.spell(v.Str())...)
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

// FitsBlockScalar reports whether a string has several lines, and reads well as a block.
func FitsBlockScalar(s string) bool {
	if !strings.Contains(s, "\n") || s[0] <= ' ' || !utf8.ValidString(s) {
		return false
	}
	hasHiddenSpace := strings.HasSuffix(s, "\n\n") || strings.HasSuffix(s, " ") || strings.Contains(s, " \n")
	return !hasHiddenSpace && !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

func spellAsKubectl(s string) string {
	if NeedsQuotes(s) {
		return Quote(s)
	}
	return s
}
