package document

import (
	"slices"
	"strconv"
	"strings"
)

// AppendJSON appends v as compact JSON. What came as JSON and was not edited keeps its spelling.
// Absent is written as null.
func AppendJSON(out []byte, v Value) []byte {
	switch {
	case v.kind == Absent:
		return append(out, "null"...)
	case v.kind == String && v.escapes() == 0:
		return append(append(append(out, '"'), v.text...), '"')
	case v.kind == String:
		return AppendQuoted(out, v.text)
	case v.node != nil && v.node.spaced:
		return appendCompacted(out, v.text)
	case v.text != "":
		return append(out, v.text...)
	case v.kind == Array:
		out = append(out, '[')
		for _, item := range v.node.items {
			out = AppendJSON(separate(out), item)
		}
		return append(out, ']')
	}
	out = append(out, '{')
	for _, m := range v.node.members {
		if m.Value.Exists() {
			out = AppendQuoted(separate(out), m.Key)
			out = AppendJSON(append(out, ':'), m.Value)
		}
	}
	return append(out, '}')
}

// separate appends a comma if a value has just ended.
func separate(out []byte) []byte {
	if len(out) == 0 {
		return out
	}
	if last := out[len(out)-1]; last == '{' || last == '[' || last == ':' {
		return out
	}
	return append(out, ',')
}

func appendCompacted(out []byte, text string) []byte {
	start := 0
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == '"':
			at, _ = scanString(text, at)
		case c <= ' ':
			out = append(out, text[start:at]...)
			at++
			start = at
		default:
			at++
		}
	}
	return append(out, text[start:]...)
}

// SourceJSON returns v as JSON without copying it if it came as JSON. Equal values may give different texts,
// but equal texts always come from Equal values, so it serves as a cache key.
func (v Value) SourceJSON() string {
	if v.IsContainer() && v.text != "" {
		return v.text
	}
	return v.String()
}

// MayHold is false if v is JSON text in which no key or scalar holds a text. It does not open v.
func (v Value) MayHold(text string) bool {
	return v.text == "" || strings.Contains(v.text, text) || strings.Contains(v.text, `\`)
}

// Writer builds a JSON text of bounded size, piece by piece, and places the commas.
// Its methods return the Writer so that a key and its value can share a line.
type Writer struct {
	out  []byte
	max  int
	full bool
}

// NewWriter returns a Writer that reuses buffer and stops growing at about maxBytes.
func NewWriter(buffer []byte, maxBytes int) *Writer { return &Writer{out: buffer[:0], max: maxBytes} }

// Bytes returns the text so far. It is valid until the buffer is used again.
func (w *Writer) Bytes() []byte { return w.out }

// Overflowed reports whether anything was left out for want of room, which makes the text useless.
func (w *Writer) Overflowed() bool { return w.full }

func (w *Writer) fits(size int) bool {
	w.full = w.full || len(w.out)+size > w.max
	return !w.full
}

// Open starts an object with '{' or an array with '['.
func (w *Writer) Open(bracket byte) *Writer {
	if w.fits(1) {
		w.out = append(separate(w.out), bracket)
	}
	return w
}

// Close ends an object with '}' or an array with ']'.
func (w *Writer) Close(bracket byte) *Writer {
	if !w.full {
		w.out = append(w.out, bracket)
	}
	return w
}

// Key starts a member. The name is one of ours, and is not escaped; for any other, see EscapedKey.
func (w *Writer) Key(name string) *Writer {
	if !w.full {
		w.out = append(append(append(separate(w.out), '"'), name...), '"', ':')
	}
	return w
}

// EscapedKey starts a member whose name may hold any character.
func (w *Writer) EscapedKey(name string) *Writer {
	if w.fits(len(name)) {
		w.out = append(AppendQuoted(separate(w.out), name), ':')
	}
	return w
}

// String writes a string.
func (w *Writer) String(s string) *Writer {
	if w.fits(len(s)) {
		w.out = AppendQuoted(separate(w.out), s)
	}
	return w
}

// Word writes a string of ours, which needs no escaping.
func (w *Writer) Word(s string) *Writer {
	if w.fits(len(s)) {
		w.out = append(append(append(separate(w.out), '"'), s...), '"')
	}
	return w
}

// OptionalString writes a member unless its string is empty.
func (w *Writer) OptionalString(name, s string) *Writer {
	if s == "" {
		return w
	}
	return w.Key(name).String(s)
}

// Int writes an integer.
func (w *Writer) Int(i int) *Writer {
	if !w.full {
		w.out = strconv.AppendInt(separate(w.out), int64(i), 10)
	}
	return w
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) *Writer { return w.Value(NewBool(b)) }

// Value writes a value.
func (w *Writer) Value(v Value) *Writer {
	if size := v.Size(); w.fits(size) {
		w.out = AppendJSON(slices.Grow(separate(w.out), size), v)
	}
	return w
}

// OptionalValue writes a member unless its value is Absent.
func (w *Writer) OptionalValue(name string, v Value) *Writer {
	if !v.Exists() {
		return w
	}
	return w.Key(name).Value(v)
}

// Join writes the value that another Writer holds.
func (w *Writer) Join(other *Writer) *Writer {
	if w.fits(len(other.out)) {
		w.out = append(separate(w.out), other.out...)
	}
	return w
}
