package fieldpath_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var limits = new(limit.Defaults())

// pointersByPath shows keys and indexes apart: # marks an index.
var pointersByPath = map[string]string{
	"a.b": "/a/b", "a[0]b": "/a/#0/b", "[01]": "/#1", "a.0": "/a/0", "a['0']": "/a/0", "a[-1]": "/a/-1", "a[4294967296]": "/a/4294967296",
	`m[a.b]."c'`: "/m/a.b/c", "m['']": "/m/", "m[k=v]": "/m/k=v", "m[*]": "/m/*",
}

func TestParse(t *testing.T) {
	for text, want := range pointersByPath {
		path, err := fieldpath.Parse(text, limits)
		var got strings.Builder
		for _, s := range path.Plain() {
			got.WriteString("/" + strings.Repeat("#", min(s.Index+1, 1)) + document.Path{s}.Pointer()[1:])
		}
		if err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, &got, err, want)
		}
	}
}

var badPaths = map[string]string{
	"": "empty", ".a": "character 1", "a.": "character 2", "a..b": "character 2", "a.[0]": "selector", "a[]": "no key",
	"a[0": "never closed", "a]": "no [", "a[0]]": "character 5", "a[b[0]]": "do not nest",
}

func TestBadPathsSayWhereAndWhy(t *testing.T) {
	for text, want := range badPaths {
		if _, err := fieldpath.Parse(text, limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRespell(t *testing.T) {
	path, _ := fieldpath.Parse("a[b.c].d[0]", limits)
	got := []string{path.Respell(0, "x"), path.Respell(1, "y"), path.Respell(2, "p.q")}
	if want := []string{"x[b.c].d[0]", "a.y.d[0]", "a[b.c][p.q][0]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzPath holds that what is written through any path can be read at the place that the write reported.
func FuzzPath(f *testing.F) {
	for _, paths := range []map[string]string{pointersByPath, badPaths, {"l.[k=1].v": "", "l[*].k": "", "l.[k=9].m.[=x]": ""}} {
		for text := range paths {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, err := fieldpath.Parse(text, limits)
		if err != nil {
			return
		}
		value, budget := document.NewString("written"), documenttest.Budget()
		draft := document.NewDraft(documenttest.Parse(t, `{"a": [null, {"b": 1}], "l": [{"k": 1}, {"k": 2}], "m": {"x": null}}`))
		err = new(path.WithWildcards()).Places(budget, &draft, func(place fieldpath.Place) error {
			for _, item := range place.NewItems {
				draft.Set(item.Path, item.After)
			}
			if draft.Set(place.Path, value); !document.Equal(draft.Peek().At(place.Path), value) || place.Text != place.Path.String() {
				t.Fatalf("%q was written at %s in %s", text, place.Text, draft.Peek())
			}
			return nil
		})
		if err != nil && !errors.Is(err, fieldpath.ErrWildcardOnNull) && fault.From(err).Code == fault.Internal {
			t.Fatal(err)
		}
		lookup, readErr := path.Read(budget, draft.Value())
		if wild := path.WithWildcards(); err == nil && wild.Plain() != nil && !document.Equal(lookup.Value, value) {
			t.Fatalf("%q reads %s, %v from %s", text, lookup.Value, readErr, draft.Value())
		}
	})
}
