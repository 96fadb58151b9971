package engine

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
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
		value := e.readTarget(path)
		if value.IsContainer() {
			if err := cmp.Or(yaml.CheckWhole(value), edit.CheckFitsJSON(value)); err != nil {
				return err
			}
		}
		g.found(value)
	}
	return nil
}
