package project

import (
	"sync"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Memo works out the value for each key once. The zero value is empty, and it is safe for concurrent use.
type Memo[Key comparable, Value any] struct{ values sync.Map }

// Get returns the value for a key, from compute if it is the first to ask.
func (m *Memo[Key, Value]) Get(key Key, compute func() Value) Value {
	once, found := m.values.Load(key)
	if !found {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() Value)()
}

// ID tells a document from the others that were read.
type ID struct {
	file    *workspace.File
	nth     int
	pointer string
}

// IDOf returns the ID of a document.
func IDOf(doc workspace.Document) ID { return ID{file: doc.File, nth: doc.Nth, pointer: doc.Pointer} }
