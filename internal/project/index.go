package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// index holds the documents that go by each key, such as the CRDs of one kind in several folders.
type index[Key comparable] struct {
	keys  []Key // in the order of their first document
	byKey map[Key][]workspace.Document
}

func (r *index[Key]) add(key Key, doc workspace.Document) {
	if r.byKey == nil {
		r.byKey = map[Key][]workspace.Document{}
	}
	if r.byKey[key] == nil {
		r.keys = append(r.keys, key)
	}
	r.byKey[key] = append(r.byKey[key], doc)
}

func (r *index[Key]) forget(key Key) {
	if r.byKey[key] != nil {
		delete(r.byKey, key)
		r.keys = slices.DeleteFunc(r.keys, func(other Key) bool { return other == key })
	}
}

// nearestOfEach returns one document for each key.
func (r *index[Key]) nearestOfEach(from workspace.Location) []workspace.Document {
	found := make([]workspace.Document, len(r.keys))
	for i, key := range r.keys {
		found[i] = NearestOne(from, r.byKey[key])
	}
	return found
}
