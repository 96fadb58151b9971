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
