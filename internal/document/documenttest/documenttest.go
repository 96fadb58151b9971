// Package documenttest helps tests write documents as YAML, compare them, and make random ones.
package documenttest

import (
	"context"
	"os"
	"strconv"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// T is the part of testing.TB that rapid's T has too.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Reader reads with the default limits.
func Reader() yaml.Reader { return yaml.Reader{Limits: new(limit.Defaults())} }

// Budget returns a fresh budget with the default limits.
func Budget() *limit.Budget { return limit.NewBudget(context.Background(), new(limit.Defaults())) }

// Parse reads one JSON or YAML document. The empty text is Absent.
func Parse(t T, text string) document.Value {
	t.Helper()
	if text == "" {
		return document.Value{}
	}
	v, _, err := Reader().One(text, document.Unknown)
	if err != nil {
		t.Fatalf("parsing %q: %v", text, err)
	}
	return v
}

// ParseFile reads the documents in a file.
func ParseFile(t T, name string) []document.Value {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	documents, _, err := Reader().All(string(text), document.Unknown)
	if err != nil {
		t.Fatalf("parsing %s: %v", name, err)
	}
	return documents
}

// AssertEqual fails the test unless got is Equal to the document in want.
func AssertEqual(t T, got document.Value, want string) {
	t.Helper()
	if wanted := Parse(t, want); !document.Equal(got, wanted) {
		t.Errorf("got  %s\nwant %s", got, wanted)
	}
}

// Keys draws from few keys, so that two random documents overlap.
func Keys() *rapid.Generator[string] {
	return rapid.SampledFrom([]string{"a", "b", "c", "name", "x.y", "~/"})
}

// Values draws documents nested up to depth.
func Values(depth int) *rapid.Generator[document.Value] {
	scalars := rapid.OneOf(
		rapid.Just(document.NewNull()),
		rapid.Map(rapid.Bool(), document.NewBool),
		rapid.Map(rapid.Int64(), document.NewInt),
		rapid.Map(rapid.Float64Range(-1e9, 1e9), document.NewFloat),
		rapid.Map(rapid.String(), document.NewString),
		rapid.Map(rapid.IntRange(0, 3), func(i int) document.Value { return document.NewString(strconv.Itoa(i)) }),
	)
	if depth == 0 {
		return scalars
	}
	arrays := rapid.Map(rapid.SliceOfN(Values(depth-1), 0, 4), func(items []document.Value) document.Value {
		return document.NewArray(items...)
	})
	return rapid.OneOf(Objects(depth), arrays, scalars)
}

// Objects draws objects nested up to depth.
func Objects(depth int) *rapid.Generator[document.Value] {
	values := Values(depth - 1)
	return rapid.Custom(func(t *rapid.T) document.Value {
		object := document.NewObject()
		for range rapid.IntRange(0, 5).Draw(t, "members") {
			object = object.With(Keys().Draw(t, "key"), values.Draw(t, "value"))
		}
		return object
	})
}
