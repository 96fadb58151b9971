package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

const whiteSpace = " \t\r\n"

// JSON reads one JSON value. The value refers to text, and so keeps it alive.
func (r Reader) JSON(text string) (Value, error) {
	v, tooDeep := parseJSON(text, r.maxDepth())
	switch {
	case v.Exists():
		return v, nil
	case tooDeep:
		return v, r.tooDeep()
	default:
		return v, explainJSON(text)
	}
}

// JSONOrAbsent is JSON for a text that may well be something else. It spends nothing on saying why not.
func (r Reader) JSONOrAbsent(text string) Value {
	v, _ := parseJSON(text, r.maxDepth())
	return v
}

// ScanJSON checks the value that starts at an offset, in which a key may be repeated. It returns where the value ends,
// and how many items and keys it holds.
func (r Reader) ScanJSON(text string, start int) (end, count int, isValid bool) {
	s := scanner{outline: outline{text: text}, maxDepth: r.maxDepth(), allowDuplicates: true, isRescan: true}
	if c, _ := s.next(start); c != '{' && c != '[' {
		end = scanScalar(text, start)
		return end, 0, end != failed
	}
	found, isValid := s.container(start, 1)
	return int(found.end), int(found.count), isValid
}

// JSONContainers reads the objects and arrays that follow one another from an offset of a text. They and all in them get
// an origin, but only when they are looked at. It returns nil if the text holds anything else, or repeats a key.
func (r Reader) JSONContainers(text string, at int, origin *Origin) (roots []Value) {
	keys := spareKeys.Get().(*[usualOpenKeys]string)
	defer spareKeys.Put(keys)
	defer clear(keys[:])
	s := scanner{outline: outline{text: text, spans: make([]span, 0, usualSpans(text))}, maxDepth: r.maxDepth(), keys: keys[:0]}
	checked := &outline{text: text, origin: origin, scalars: new(Arena)}
	for at = SkipJSONSpace(text, at); at < len(text); at = SkipJSONSpace(text, at) {
		if text[at] != '{' && text[at] != '[' {
			return nil
		}
		root, isValid := s.container(at, 1)
		if !isValid {
			return nil
		}
		checked.spans, checked.spaced = s.spans, s.spaced
		roots = append(roots, checked.container(root))
		at = int(root.end)
	}
	return roots
}

// SkipJSONSpace returns the offset of the first byte from at that is no white space.
func SkipJSONSpace(text string, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

// LenientJSON is JSON, except that a repeated key keeps its last value, as in encoding/json.
func (r Reader) LenientJSON(text string) (Value, error) {
	v, err := r.JSON(text)
	if err == nil || !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		return v, err
	}
	s := scanner{outline: outline{text: text}, maxDepth: r.maxDepth(), allowDuplicates: true}
	v = s.document()
	if !v.Exists() {
		return v, r.tooDeep()
	}
	return keepLast(v), nil
}

func keepLast(v Value) Value {
	if !v.IsContainer() {
		return v
	}
	draft := Draft{root: editable(Value{}, v.kind)}
	for i, item := range v.Items() {
		draft.Set(Path{Index(i)}, keepLast(item))
	}
	for key, value := range v.Members() {
		draft.Set(Path{Key(key)}, keepLast(value))
	}
	return draft.Value()
}

// parseJSON returns Absent for bad text.
func parseJSON(text string, maxDepth int) (v Value, tooDeep bool) {
	keys := spareKeys.Get().(*[usualOpenKeys]string)
	s := scanner{outline: outline{text: text, spans: make([]span, 0, usualSpans(text))}, maxDepth: maxDepth, keys: keys[:0]}
	v = s.document()
	clear(keys[:])
	spareKeys.Put(keys)
	return v, s.tooDeep
}

func usualSpans(text string) int { return len(text)/128 + 8 }

const usualOpenKeys = 64

var spareKeys = sync.Pool{New: func() any { return new([usualOpenKeys]string) }}

// FromJSON reads a text that is known to be valid, such as Value.String gives. It holds it to no limit.
func FromJSON(text string) Value {
	s := scanner{outline: outline{text: text}, maxDepth: math.MaxInt, allowDuplicates: true}
	return s.document()
}

// FromWriter returns the value that w holds.
func FromWriter(w *Writer) Value { return FromJSON(string(w.Bytes())) }

func (s *scanner) document() Value {
	s.text = strings.Trim(s.text, whiteSpace)
	end := failed
	if c, _ := s.next(0); c != '{' && c != '[' {
		end = scanScalar(s.text, 0)
	} else if root, ok := s.container(0, 1); ok {
		end = int(root.end)
	}
	if end != len(s.text) {
		return Value{}
	}
	checked := s.outline // a copy, so that the value does not keep the scanner alive
	return (&cursor{outline: &checked}).value()
}

// explainJSON says what is wrong with a text that the scanner refused. It quotes at most one character
// or a repeated key.
func explainJSON(text string) error {
	decoder := jsontext.NewDecoder(bytes.NewBufferString(text))
	_, err := decoder.ReadValue()
	if err == nil {
		rest := strings.TrimLeft(text[decoder.InputOffset():], whiteSpace)
		return SyntaxError(text, len(text)-len(rest), "invalid JSON: more text follows the first value")
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return SyntaxError(text, len(text), "invalid JSON: the text is empty")
	}
	at := min(int(syntax.ByteOffset), len(text))
	before := strings.TrimRight(text[:at], whiteSpace)
	rest := text[at:]
	if strings.HasSuffix(before, ",") && (strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, "]")) {
		return SyntaxError(text, len(before)-1, "invalid JSON: a trailing comma is not allowed")
	}
	return SyntaxError(text, at, "invalid JSON: "+jsonCause(syntax, rest))
}

func jsonCause(syntax *jsontext.SyntacticError, rest string) string {
	switch {
	case errors.Is(syntax.Err, jsontext.ErrDuplicateName):
		return fmt.Sprintf("duplicate key %.80q", syntax.JSONPointer.LastToken())
	case errors.Is(syntax.Err, io.ErrUnexpectedEOF):
		return "the text ends before the value is complete"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#"):
		return "comments are not allowed"
	case strings.HasPrefix(rest, "'"):
		return "strings take double quotes, not single ones"
	default:
		return syntax.Err.Error()
	}
}
