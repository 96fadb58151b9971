package fieldset_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

var keys = []string{
	".", "f:a", "f:b", "f:", `f:"quoted"`, "f:.", `k:{"name":"web"}`, `k:{"port":80,"protocol":"TCP"}`, `k:{"port":443}`,
	`v:"text"`, "v:9", "v:10", "v:true", "i:0",
}

// listings draws FieldsV1 objects with their keys in any order.
func listings(depth int) *rapid.Generator[document.Value] {
	if depth == 0 {
		return rapid.Just(document.NewObject())
	}
	below := listings(depth - 1)
	return rapid.Custom(func(t *rapid.T) document.Value {
		listing := document.NewObject()
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 0, 5).Draw(t, "keys") {
			inside := document.NewObject()
			if key != "." {
				inside = below.Draw(t, key)
			}
			listing = listing.With(key, inside)
		}
		return listing
	})
}

func readBoth(t *rapid.T, listing document.Value) (fieldset.Set, *fieldpath.Set) {
	ours, ok := fieldset.Read(listing)
	theirs := &fieldpath.Set{}
	if err := theirs.FromJSON(strings.NewReader(listing.String())); err != nil || !ok {
		t.Fatalf("reading %s: %v, %t", listing, err, ok)
	}
	return ours, theirs
}

func assertSame(t *rapid.T, operation string, ours fieldset.Set, theirs *fieldpath.Set) {
	var got, want []string
	for path := range ours.Paths() {
		got = append(got, path.String())
	}
	theirs.Iterate(func(path fieldpath.Path) { want = append(want, path.String()) })
	if !slices.Equal(got, want) {
		t.Fatalf("%s has %q, want %q", operation, got, want)
	}

	text, err := ours.AppendJSON(nil)
	if err != nil {
		t.Fatal(err)
	}
	// The library keeps containers that hold no member, so its text is that of a set made afresh.
	wantText, err := theirs.Copy().ToJSON()
	if err != nil || string(text) != string(wantText) {
		t.Fatalf("%s is %s, want %s (%v)", operation, text, wantText, err)
	}
}

func TestSetsAgreeWithTheLibrarys(t *testing.T) {
	documenttest.Property(t, 2000, rapid.SliceOfN(listings(3), 2, 2), func(t *rapid.T, pair []document.Value) {
		left, theirLeft := readBoth(t, pair[0])
		right, theirRight := readBoth(t, pair[1])
		assertSame(t, "the set", left, theirLeft)
		assertSame(t, "the union", left.Union(right), theirLeft.Union(theirRight))
		assertSame(t, "the intersection", left.Intersection(right), theirLeft.Intersection(theirRight))
		assertSame(t, "the difference", left.Difference(right), theirLeft.Difference(theirRight))
		if got, want := left.Equal(left.Union(right)), theirRight.Difference(theirLeft).Empty(); got != want {
			t.Fatalf("equal to the union is %t, want %t", got, want)
		}
	})
}

func TestReading(t *testing.T) {
	for _, c := range []struct{ name, listing, want string }{
		{"null is the empty set", `null`, `{}`},
		{"an unknown kind of element is passed over", `{"x:later": {}, "f:a": {}}`, `{"f:a":{}}`},
		{"a field with only unknown elements below it is a member", `{"f:a": {"x:later": {}}}`, `{"f:a":{}}`},
		{"one item in two spellings is one", `{"k:{\"a\":1,\"b\":2}": {}, "k:{\"b\":2,\"a\":1}": {"f:c": {}}}`, `{"k:{\"a\":1,\"b\":2}":{".":{},"f:c":{}}}`},
		{"a list is refused", `{"f:a": []}`, "refused"},
		{"a key with no kind is refused", `{"a": {}}`, "refused"},
		{"a key that is not JSON is refused", `{"k:{": {}}`, "refused"},
	} {
		t.Run(c.name, func(t *testing.T) {
			set, ok := fieldset.Read(documenttest.Parse(t, c.listing))
			got, err := set.AppendJSON(nil)
			if !ok {
				got = []byte("refused")
			}
			if err != nil || string(got) != c.want {
				t.Errorf("got %s (%v), want %s", got, err, c.want)
			}
		})
	}
}
