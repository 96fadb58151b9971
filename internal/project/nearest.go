package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// Location is an absolute path, split into its names.
type Location []string

// LocationOf returns the location of a file or a folder.
func LocationOf(path string) Location {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return strings.Split(filepath.ToSlash(path), "/")
}

func (l Location) folder() string { return strings.Join(l[:len(l)-1], "/") }

// distance is how far one file is from another.
type distance struct {
	up    int // steps to the folder that holds both
	alike int // folders below that one whose names both paths have, as examples/aws and apis/aws do
	down  int // steps from there
}

func (l Location) distanceTo(other Location) distance {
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
func withLowest(documents []Document, score func(Document) int) []Document {
	var found []Document
	lowest := 0
	for _, doc := range documents {
		switch s := score(doc); {
		case found == nil || s < lowest:
			found = []Document{doc}
			lowest = s
		case s == lowest:
			found = append(found, doc)
		}
	}
	return found
}

// nearest returns the documents that no other is nearer than.
func nearest(from Location, candidates []Document) []Document {
	var found []Document
	var shortest distance
	for _, candidate := range candidates {
		d := from.distanceTo(candidate.File.Location)
		switch order := d.compare(shortest); {
		case found == nil || order < 0:
			found = []Document{candidate}
			shortest = d
		case order == 0:
			found = append(found, candidate)
		}
	}
	return found
}

// nearestOne returns the first of the nearest, or the zero Document.
func nearestOne(from Location, candidates []Document) Document {
	if found := nearest(from, candidates); len(found) > 0 {
		return found[0]
	}
	return Document{}
}

func filter(documents []Document, wanted func(Document) bool) []Document {
	return slices.DeleteFunc(slices.Clone(documents), func(doc Document) bool { return !wanted(doc) })
}
