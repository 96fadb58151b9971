package document

import (
	"strconv"
	"strings"
)

// Segment is one level of a Path: an object's key or an array's index.
type Segment struct {
	Key   string
	Index int // -1 for a key
}

// Key returns the segment for an object's key.
func Key(key string) Segment { return Segment{Key: key, Index: -1} }

// Index returns the segment for an array's index.
func Index(i int) Segment { return Segment{Index: i} }

// IsIndex reports whether the segment is an array's index.
func (s Segment) IsIndex() bool { return s.Index >= 0 }

// Path is one concrete place in a document. The empty path is the document itself.
type Path []Segment

// Keys returns the path through the keys.
func Keys(keys ...string) Path {
	path := make(Path, len(keys))
	for i, key := range keys {
		path[i] = Key(key)
	}
	return path
}

// Child returns the value that a segment picks from v, or Absent.
func (v Value) Child(s Segment) Value {
	if s.IsIndex() {
		return v.Item(s.Index)
	}
	return v.Get(s.Key)
}

// At returns the value at a path, or Absent.
func (v Value) At(path Path) Value {
	for _, s := range path {
		v = v.Child(s)
	}
	return v
}

// HasPrefix reports whether p is prefix or lies below it.
func (p Path) HasPrefix(prefix Path) bool {
	if len(p) < len(prefix) {
		return false
	}
	for i := len(prefix) - 1; i >= 0; i-- { // paths mostly differ at the end
		if p[i] != prefix[i] {
			return false
		}
	}
	return true
}

// String returns p as a field path: spec.ports[0].name, metadata.labels[example.org/tier].
func (p Path) String() string {
	var buffer [128]byte
	return string(p.AppendText(buffer[:0]))
}

// AppendText appends p as String returns it.
func (p Path) AppendText(text []byte) []byte {
	for i, s := range p {
		switch {
		case s.IsIndex():
			text = append(strconv.AppendInt(append(text, '['), int64(s.Index), 10), ']')
		case s.Key == "":
			text = append(text, "['']"...)
		case needsBrackets(s.Key):
			text = append(append(append(text, '['), s.Key...), ']')
		case i == 0:
			text = append(text, s.Key...)
		default:
			text = append(append(text, '.'), s.Key...)
		}
	}
	return text
}

func needsBrackets(key string) bool {
	for i := range len(key) {
		if c := key[i]; c == '.' || c == '[' || c == ']' {
			return true
		}
	}
	return false
}

var (
	pointerEscaper   = strings.NewReplacer("~", "~0", "/", "~1")
	pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// Pointer returns p as an RFC 6901 JSON Pointer.
func (p Path) Pointer() string {
	var pointer strings.Builder
	for _, s := range p {
		pointer.WriteByte('/')
		if s.IsIndex() {
			pointer.WriteString(strconv.Itoa(s.Index))
		} else {
			pointer.WriteString(pointerEscaper.Replace(s.Key))
		}
	}
	return pointer.String()
}

// SplitPointer returns the unescaped tokens of a JSON Pointer, or false if it is not one.
func SplitPointer(pointer string) ([]string, bool) {
	tokens := strings.Split(pointer, "/")
	escapes := strings.Count(pointer, "~0") + strings.Count(pointer, "~1")
	if tokens[0] != "" || strings.Count(pointer, "~") != escapes {
		return nil, false
	}
	for i, token := range tokens {
		tokens[i] = pointerUnescaper.Replace(token)
	}
	return tokens[1:], true
}

// PathOf returns the place in v that the tokens of a JSON Pointer mean. Alone they do not tell a key from an index.
func (v Value) PathOf(tokens []string) Path {
	path := make(Path, len(tokens))
	for i, token := range tokens {
		path[i] = Key(token)
		if index, err := strconv.Atoi(token); err == nil && index >= 0 && v.Kind() == Array {
			path[i] = Index(index)
		}
		v = v.Child(path[i])
	}
	return path
}

// PathTo is PathOf for a whole JSON Pointer. It is empty for a text that is not one.
func (v Value) PathTo(pointer string) Path {
	tokens, _ := SplitPointer(pointer)
	return v.PathOf(tokens)
}
