package compare_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func merge(t documenttest.T, base, edited, target document.Value) (merged document.Value, conflicts string) {
	t.Helper()
	var fields []string
	merged, err := compare.Options{Spelling: true}.Merge(base, edited, target, func(c compare.Conflict) bool {
		fields = append(fields, c.Field)
		return true
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return merged, strings.Join(fields, " ")
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, edited, target, want, conflicts string }{
		{"fields", `{a: 1, b: 1, c: 1}`, `{a: 2, b: 1, d: 1}`, `{e: 1, a: 1, b: 3, c: 1}`, `{e: 1, a: 2, b: 3, d: 1}`, ""},
		{"the same changes", `{a: 1, b: 1}`, `{a: 2, c: 1}`, `{c: 1, a: 2}`, `{c: 1, a: 2}`, ""},
		{"both fill an object", `{a: null}`, `{a: {p: 1}, b: {p: 1}}`, `{a: {q: 1}, b: {p: 2}}`, `{a: {q: 1, p: 1}, b: {p: 1}}`, "b.p"},
		{"changed and removed", `{a: {v: 1}, b: {v: 1}}`, `{a: {v: 2}}`, `{b: {v: 2}}`, `{a: {v: 2}}`, "a b"},
		{"the target replaces an object", `{a: {v: 1}}`, `{a: {v: 2}}`, `{a: off_}`, `{a: {v: 2}}`, "a"},
		{"named additions", `l: [{name: a}]`, `l: [{name: e}, {name: a}, {name: f}]`, `l: [{name: a}, {name: t}]`,
			`l: [{name: e}, {name: a}, {name: t}, {name: f}]`, ""},
		{"one name added twice", `l: []`, `l: [{name: a, v: 1}]`, `l: [{name: a, v: 2}]`, `l: [{name: a, v: 1}]`, "l.[name=a].v"},
		{"a move and an edit", `l: [{name: a}, {name: b}, {name: c}]`, `l: [{name: c}, {name: a}, {name: b}]`,
			`l: [{name: a}, {name: b}, {name: c, v: 1}]`, `l: [{name: c, v: 1}, {name: a}, {name: b}]`, ""},
		{"two moves of one item", `l: [{name: a}, {name: b}, {name: c}, {name: d}]`, `l: [{name: d}, {name: a}, {name: b}, {name: c}]`,
			`l: [{name: a}, {name: d}, {name: b}, {name: c}]`, `l: [{name: d}, {name: a}, {name: b}, {name: c}]`, "l.[name=d]"},
		{"an edited item is gone", `l: [{name: a}, {name: b}]`, `l: [{name: a, v: 1}, {name: b}]`, `l: [{name: b}]`,
			`l: [{name: a, v: 1}, {name: b}]`, "l.[name=a]"},
		{"scalars", `[a, b, c]`, `[a, c, d]`, `[z, a, b, c]`, `[z, a, c, d]`, ""},
		{"the same insertion", `[a, b]`, `[a, x, b, e]`, `[a, x, b]`, `[a, x, b, e]`, ""},
		{"both drop one of two twins", `[x, a, a]`, `[a]`, `[x, a]`, `[a]`, ""},
		{"one twin is dropped, and one changed", `[b, b]`, `[b]`, `[a, a, b]`, `[a, b]`, "[0]"},
		{"one twin is changed, and one dropped", `[x, b, b, b]`, `[x, b, c, b]`, `[x, b, b]`, `[x, b, c, b]`, "[2]"},
		{"a twin is dropped beside another change", `[x, b, b]`, `[x, b]`, `[w, b, b]`, `[w, b]`, ""},
		{"twins in two layouts", `[{}, {}, [1]]`, `[{}, [1]]`, `[{ }, {}, [ 1 ]]`, `[{}, [1]]`, ""},
		{"and beside an insertion", `[{}, {}, [1]]`, `[{}, [1]]`, `[2, { }, {}, [ 1 ]]`, `[2, {}, [1]]`, ""},
		{"and with the layouts swapped", `[{}, { }, [1]]`, `[{}, [1]]`, `[{ }, {}, [ 1 ]]`, `[{}, [1]]`, ""},
		{"both add a twin", `[x, a]`, `[w, a, a]`, `[x, a, a]`, `[w, a, a]`, ""},
		{"two insertions at one place", `[a]`, `[a, b]`, `[a, c]`, `[a, b]`, "[1]"},
		{"an insertion that doubles a replacement", `[a, b]`, `[a, c]`, `[a, b, c]`, `[a, c]`, "[2]"},
		{"inside items with no key", `[{host: a, port: 1}]`, `[{host: a, port: 2}]`, `[{host: z, port: 9}, {host: a, port: 1, tls: true}]`,
			`[{host: z, port: 9}, {host: a, port: 2, tls: true}]`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, conflicts := merge(t, documenttest.Parse(t, c.base), documenttest.Parse(t, c.edited), documenttest.Parse(t, c.target))
			if want := documenttest.Parse(t, c.want); got.String() != want.String() || conflicts != c.conflicts {
				t.Errorf("got  %s, conflicts %q\nwant %s, conflicts %q", got, conflicts, want, c.conflicts)
			}
		})
	}
}
