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

// distance is how far one file is from another: first the steps up to the folder that holds both, then the
// steps down from there.
type distance struct{ up, down int }

func (l Location) distanceTo(other Location) distance {
	shared := 0
	for shared < len(l) && shared < len(other) && l[shared] == other[shared] {
		shared++
	}
	return distance{up: len(l) - shared, down: len(other) - shared}
}

func (d distance) compare(other distance) int {
	return cmp.Or(cmp.Compare(d.up, other.up), cmp.Compare(d.down, other.down))
}

// nearest returns the documents that no other is nearer than.
func nearest(from Location, candidates []Document) []Document {
	var found []Document
	var least distance
	for _, candidate := range candidates {
		d := from.distanceTo(candidate.File.Location)
		switch order := d.compare(least); {
		case found == nil || order < 0:
			found = []Document{candidate}
			least = d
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

// rivals holds the documents that go by each key, such as the CRDs of one kind in several folders.
type rivals[Key comparable] struct {
	keys  []Key // in the order of their first document
	byKey map[Key][]Document
}

func (r *rivals[Key]) add(key Key, doc Document) {
	if r.byKey == nil {
		r.byKey = map[Key][]Document{}
	}
	if r.byKey[key] == nil {
		r.keys = append(r.keys, key)
	}
	r.byKey[key] = append(r.byKey[key], doc)
}

func (r *rivals[Key]) forget(key Key) {
	if r.byKey[key] != nil {
		delete(r.byKey, key)
		r.keys = slices.DeleteFunc(r.keys, func(other Key) bool { return other == key })
	}
}

// nearestOfEach returns one document for each key.
func (r *rivals[Key]) nearestOfEach(from Location) []Document {
	found := make([]Document, len(r.keys))
	for i, key := range r.keys {
		found[i] = nearestOne(from, r.byKey[key])
	}
	return found
}

func keep(documents []Document, wanted func(Document) bool) []Document {
	return slices.DeleteFunc(slices.Clone(documents), func(doc Document) bool { return !wanted(doc) })
}
