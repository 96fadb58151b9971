package search

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// ListKeys returns the keys that a document's schema gives the lists below a path.
func (t Typing) ListKeys(root document.Value, below document.Path) compare.Keys {
	if t.ShapeOf == nil {
		return nil
	}
	shapeOf := sync.OnceValue(func() *shape.Shape { return t.ShapeOf(root) })
	return func(list document.Path) []string { return shapeOf().ListKeys(slices.Concat(below, list)) }
}
