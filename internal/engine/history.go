package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
)

// pairing compares versions of the execution's target.
func (e *execution) pairing() compare.Options { return e.pairingAt(nil) }

func (e *execution) pairingAt(path document.Path) compare.Options {
	keys := e.scope.Typing.ListKeys(e.position.root.draft.Peek(), slices.Concat(e.position.prefix, path))
	return compare.Options{Budget: e.budget, Keys: keys, Spelling: true}
}
