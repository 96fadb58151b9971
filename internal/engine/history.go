package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// pairing compares versions of the execution's target.
func (e *execution) pairing() compare.Options { return e.pairingAt(nil) }

func (e *execution) pairingAt(path document.Path) compare.Options {
	keys := e.scope.Typing.ListKeys(e.position.root.draft.Peek(), e.position.fromRoot(path))
	return compare.Options{Budget: e.budget, Keys: keys, Spelling: true}
}

// noteHistory tells the scope's History of a change, if there is one.
func (e *execution) noteHistory(role trace.Role, change document.Change) error {
	if e.scope.History == nil || role != trace.Target {
		return nil
	}
	delta, err := e.pairingAt(change.Path).Compare(change.Before, change.After)
	e.scope.History.Note(e.step, e.position.whole(change.Path), delta)
	return err
}
