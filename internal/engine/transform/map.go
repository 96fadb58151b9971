package transform

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// lookup is the map transform: its input is a key, and its output that key's value.
type lookup struct {
	pairs document.Value
}

func compileMap(_ *limit.Budget, pairs document.Value) (Function, error) { //nolint:unparam // every compiler has this shape
	return lookup{pairs: pairs}, nil
}

func (l lookup) Apply(_ Env, input document.Value) (document.Value, error) {
	if input.Kind() != document.String {
		return document.Value{}, wrongKind("a string", input)
	}
	if output := l.pairs.Get(input.Str()); output.Exists() {
		return output, nil
	}
	return document.Value{}, fault.Failed("the input is not one of the map's keys (%s)", l.someKeys()).
		WithDetail("it is " + quote(input.Str()))
}

func (l lookup) someKeys() string {
	const shown = 10
	var keys []string
	for key := range l.pairs.Keys() {
		if len(keys) == shown {
			return strings.Join(keys, ", ") + ", ..."
		}
		keys = append(keys, quote(key))
	}
	return strings.Join(keys, ", ")
}

func (l lookup) Yields(input document.Kind) (kinds document.KindSet) {
	for _, output := range l.pairs.Members() {
		kinds |= yieldsIf(input == document.String, output.Kind())
	}
	return kinds
}

// Pairs returns the pairs of a map transform, and Absent for any other.
func (t Transform) Pairs() document.Value {
	l, _ := t.Function.(lookup)
	return l.pairs
}
