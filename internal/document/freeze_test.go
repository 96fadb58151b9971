package document_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func assertAlike(t *rapid.T, got, want document.Value) {
	type measures struct {
		json               string
		size, count, depth int
	}
	measure := func(v document.Value) measures { return measures{v.String(), v.Size(), v.Count(), v.Depth()} }
	if measure(got) != measure(want) {
		t.Fatalf("got %+v, want %+v", measure(got), measure(want))
	}
	for i, item := range want.Items() {
		assertAlike(t, got.Item(i), item)
	}
	for key, value := range want.Members() {
		assertAlike(t, got.Get(key), value)
	}
}

func TestAFrozenValueIsLikeOneReadFromItsJSON(t *testing.T) {
	documenttest.Property(t, 500, documenttest.Values(4), func(t *rapid.T, v document.Value) {
		assertAlike(t, v.Freeze(), document.FromJSON(v.String()))
		assertAlike(t, document.FromJSON(v.String()).Freeze(), document.FromJSON(v.String()))
	})
}

func TestFreezingKeepsSpellingAndDropsSpace(t *testing.T) {
	frozen := document.FromJSON(`{ "a" : [ 1.50, "\u0041", { } ], "b\n": [] }`).Freeze()
	if got, want := frozen.String(), `{"a":[1.50,"\u0041",{}],"b\n":[]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
