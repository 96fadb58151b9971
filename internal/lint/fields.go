package lint

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
)

// fieldTree keeps a T for each field of a document, so that what is above or below a path is found without
// comparing every path with every other.
type fieldTree[T any] struct {
	value    T
	children map[document.Segment]*fieldTree[T]
}

// along returns the nodes from the root to the end of a path, and makes those that are missing.
func (t *fieldTree[T]) along(path document.Path) []*fieldTree[T] {
	nodes := append(make([]*fieldTree[T], 0, len(path)+1), t)
	for _, segment := range path {
		if t.children == nil {
			t.children = map[document.Segment]*fieldTree[T]{}
		}
		if t.children[segment] == nil {
			t.children[segment] = new(fieldTree[T])
		}
		t = t.children[segment]
		nodes = append(nodes, t)
	}
	return nodes
}

// Deeper paths and further variables of a Combine are not compared with others, which bounds time and memory.
const (
	deepestCompared = 32
	inputsCompared  = 16
)

func comparedInputs(p *engine.FieldPatch) []engine.Input {
	return p.Inputs[:min(len(p.Inputs), inputsCompared)]
}

func comparablePath(path document.Path) bool { return path != nil && len(path) <= deepestCompared }
