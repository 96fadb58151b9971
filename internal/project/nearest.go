package project

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// distance is how far one file is from another.
type distance struct {
	up    int // steps to the folder that holds both
	alike int // folders below that one whose names both paths have, as examples/aws and apis/aws do
	down  int // steps from there
}

func distanceBetween(l, other workspace.Location) distance {
	shared := 0
	for shared < len(l) && shared < len(other) && l[shared] == other[shared] {
		shared++
	}
	d := distance{up: len(l) - shared, down: len(other) - shared}
	for i := shared; i < len(l)-1 && d.down > 0; i++ {
		if slices.Contains(other[shared:len(other)-1], l[i]) {
			d.alike++
		}
	}
	return d
}

func (d distance) compare(other distance) int {
	return cmp.Or(cmp.Compare(d.up, other.up), cmp.Compare(other.alike, d.alike), cmp.Compare(d.down, other.down))
}

// withLowest returns the documents with the lowest score.
func withLowest(documents []workspace.Document, score func(workspace.Document) int) []workspace.Document {
	var found []workspace.Document
	lowest := 0
	for _, doc := range documents {
		switch s := score(doc); {
		case found == nil || s < lowest:
			found = []workspace.Document{doc}
			lowest = s
		case s == lowest:
			found = append(found, doc)
		}
	}
	return found
}

// nearest returns the documents that no other is nearer than.
func nearest(from workspace.Location, candidates []workspace.Document) []workspace.Document {
	var found []workspace.Document
	var shortest distance
	for _, candidate := range candidates {
		d := distanceBetween(from, candidate.File.Location)
		switch order := d.compare(shortest); {
		case found == nil || order < 0:
			found = []workspace.Document{candidate}
			shortest = d
		case order == 0:
			found = append(found, candidate)
		}
	}
	return found
}

// NearestOne returns the first of the nearest, or the zero Document.
func NearestOne(from workspace.Location, candidates []workspace.Document) workspace.Document {
	if found := nearest(from, candidates); len(found) > 0 {
		return found[0]
	}
	return workspace.Document{}
}

func filter(documents []workspace.Document, wanted func(workspace.Document) bool) []workspace.Document {
	return slices.DeleteFunc(slices.Clone(documents), func(doc workspace.Document) bool { return !wanted(doc) })
}
