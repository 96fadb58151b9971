package compare_test

import (
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

// documents are alike enough to be paired in every way.
func documents() *rapid.Generator[document.Value] {
	small := rapid.Map(rapid.Int64Range(0, 3), document.NewInt)
	item := func(key string) *rapid.Generator[document.Value] {
		return rapid.Custom(func(t *rapid.T) document.Value {
			id := document.NewString(rapid.StringMatching("[a-h]").Draw(t, "id"))
			return document.NewObject(document.Field(key, id), document.Field("v", small.Draw(t, "v")))
		})
	}
	nameOf := func(item document.Value) string { return item.Get("name").Str() }
	return rapid.Custom(func(t *rapid.T) document.Value {
		return document.NewObject(
			document.Field("named", document.NewArray(rapid.SliceOfNDistinct(item("name"), 0, 8, nameOf).Draw(t, "named")...)),
			document.Field("objects", document.NewArray(rapid.SliceOfN(item("id"), 0, 6).Draw(t, "objects")...)),
			document.Field("scalars", document.NewArray(rapid.SliceOfN(small, 0, 8).Draw(t, "scalars")...)),
			document.Field("other", documenttest.Values(2).Draw(t, "other")),
		)
	})
}

func TestADerivedPatchLeadsToTheOtherDocument(t *testing.T) {
	documenttest.Property(t, 1000, rapid.SliceOfN(documents(), 2, 2), func(t *rapid.T, pair []document.Value) {
		delta := compare.Values(pair[0], pair[1], nil)
		check := func(patch document.Value, got []byte, err error) {
			if err != nil || !document.Equal(document.FromJSON(string(got)), pair[1]) {
				t.Fatalf("%s turns %s into %s, %v; want %s", patch, pair[0], got, err, pair[1])
			}
		}
		operations := jsonPatch(delta, !strings.Contains(pair[0].String(), "null")) // the library cannot test a list with a null
		decoded, err := jsonpatch.DecodePatch([]byte(operations.String()))
		if err != nil {
			t.Fatal(err)
		}
		got, err := decoded.Apply([]byte(pair[0].String()))
		check(operations, got, err)
		// The library drops the nulls inside a list, which RFC 7386 keeps.
		if patch, err := delta.MergePatch(); err == nil && patch.Get("other").Depth() < 2 {
			got, err := jsonpatch.MergePatch([]byte(pair[0].String()), []byte(patch.String()))
			check(patch, got, err)
		}
	})
}

func TestAChangeNamesItsValue(t *testing.T) {
	documenttest.Property(t, 500, rapid.SliceOfN(documents(), 2, 2), func(t *rapid.T, pair []document.Value) {
		budget := documenttest.Budget()
		for c := range compare.Values(pair[0], pair[1], nil).Changes() {
			path, err := fieldpath.Parse(c.Field, budget.Limits)
			if err != nil {
				t.Fatal(err)
			}
			found, _ := path.Read(budget, pair[0])
			if c.Before.Exists() && (!document.Equal(found.Value, c.Before) || !document.Equal(pair[0].At(c.From), c.Before)) {
				t.Fatalf("%s of %s is not %s", c.Field, pair[0], c.Before)
			}
			if c.After.Exists() && !document.Equal(pair[1].At(c.To), c.After) {
				t.Fatalf("%s of %s is not %s", c.To, pair[1], c.After)
			}
		}
	})
}

func TestAMergeWithAnUnchangedSideGivesTheOther(t *testing.T) {
	documenttest.Property(t, 1000, rapid.SliceOfN(documents(), 2, 2), func(t *rapid.T, pair []document.Value) {
		base, changed := pair[0], pair[1]
		for _, sides := range [][2]document.Value{{changed, base.Freeze()}, {base.Freeze(), changed}, {changed, changed.Freeze()}} {
			if got, conflicts := merge(t, base, sides[0], sides[1]); conflicts != "" || !document.Equal(got, changed) {
				t.Fatalf("base %s\nedited %s\ntarget %s\ngot %s, conflicts %q", base, sides[0], sides[1], got, conflicts)
			}
		}
	})
}

func TestChangesToSeparatePlacesAllArriveInEitherOrder(t *testing.T) {
	documenttest.Property(t, 1000, rapid.SliceOfN(documents(), 2, 2), func(t *rapid.T, pair []document.Value) {
		base := pair[0]
		// Each field, and each named item, is changed by one side or the other.
		sides := [2]document.Value{base, base}
		want := pair[1].With("named", base.Get("named"))
		give := func(path document.Path, value document.Value) {
			side := rapid.IntRange(0, 1).Draw(t, "side")
			sides[side] = sides[side].WithAt(path, value)
			want = want.WithAt(path, value)
		}
		for key, value := range pair[1].Without("named").Members() {
			give(document.Keys(key), value)
		}
		for i := range base.Get("named").Items() {
			give(document.Path{document.Key("named"), document.Index(i), document.Key("v")}, document.NewString("new"))
		}
		ahead := func(v document.Value) document.Value {
			return v.With("named", document.NewArray(slices.Concat(documenttest.Parse(t, "[{name: z}]").Items(), v.Get("named").Items())...))
		}
		sides[0], want = ahead(sides[0]), ahead(want)
		for edited := range sides {
			if got, conflicts := merge(t, base, sides[edited], sides[1-edited]); conflicts != "" || !document.Equal(got, want) {
				t.Fatalf("base %s\nedited %s\ntarget %s\ngot %s, conflicts %q", base, sides[edited], sides[1-edited], got, conflicts)
			}
		}
	})
}
