package stream_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
)

func TestListsAndArraysStandForTheirItems(t *testing.T) {
	documents := documenttest.Parse(t, `[{kind: A}, {kind: PodList, items: [b, c]}, [d], {kind: AllowList}]`).Items()
	var got []string
	for _, item := range stream.Flatten(documents) {
		got = append(got, fmt.Sprint(item.Document, item.Path.Pointer(), " ", item.Value))
	}
	want := []string{`0 {"kind":"A"}`, `1/items/0 "b"`, `1/items/1 "c"`, `2/0 "d"`, `3 {"kind":"AllowList"}`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSelectors(t *testing.T) {
	resources := documenttest.Parse(t, `
- {apiVersion: v1, kind: Service, metadata: {name: shop, labels: {tier: web, rev: 2, none: null}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: dev, labels: {tier: web}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: 7}}
`).Items()
	index, err := stream.NewIndex(documenttest.Budget(), resources)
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
		got, err := index.Select(documenttest.Budget(), stream.SelectorOf(documenttest.Parse(t, selector)))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s selects %v (%v), want %v", selector, got, err, want)
		}
	}
}
