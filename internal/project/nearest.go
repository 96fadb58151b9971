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

// rank is lower for a shorter distance. up counts most, and down least.
func (d distance) rank() int64 {
	const deepest = 1 << 20
	return (int64(d.up)*deepest-int64(d.alike))*deepest + int64(d.down)
}

// withLowest returns the documents with the lowest score.
func withLowest[Score cmp.Ordered](documents []workspace.Document, score func(workspace.Document) Score) []workspace.Document {
	var found []workspace.Document
	var lowest Score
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
	return withLowest(candidates, func(c workspace.Document) int64 { return distanceBetween(from, c.File.Location).rank() })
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
