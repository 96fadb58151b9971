package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// get hands over each value that a path names in the target, and changes nothing.
type get struct {
	field *Input
	found func(document.Value)
}

func (g *get) readsSource() bool { return false }

func (g *get) apply(e *execution) error {
	root := e.peek(trace.Target)
	matches, err := e.find(g.field, root)
	if err != nil {
		return err
	}
	if len(matches.Paths) == 0 {
		return e.skipForNothing(g.field, root, matches.Misses)
	}
	for _, path := range matches.Paths {
		g.found(e.readTarget(path))
	}
	return nil
}
