package patch_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

func TestSelectors(t *testing.T) {
	resources := documenttest.Parse(t, `
- {apiVersion: v1, kind: Service, metadata: {name: shop, labels: {tier: web, rev: 2, none: null}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: dev, labels: {tier: web}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: 7}}
`).Items()
	index, err := patch.NewIndex(documenttest.Budget(), resources)
	if err != nil {
		t.Fatal(err)
	}
	for selector, want := range map[string][]int{
		`{}`:                                   {0, 1, 2},
		`{name: shop}`:                         {0, 1},
		`{name: "7"}`:                          {2},
		`{kind: Deployment, name: shop}`:       {1},
		`{namespace: ""}`:                      {0, 2},
		`{labels: {tier: web, rev: "2"}}`:      {0},
		`{labels: {none: "null"}}`:             nil,
		`{labels: {absent: ""}}`:               nil,
		`{apiVersion: v1, kind: "Deployment"}`: nil,
	} {
		got, err := index.Select(documenttest.Budget(), patch.SelectorOf(documenttest.Parse(t, selector)))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s selects %v (%v), want %v", selector, got, err, want)
		}
	}
}
