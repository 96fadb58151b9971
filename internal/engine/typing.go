package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// typePutValue gives a type to the text that a SearchReplace puts at a path. quoted means that it takes the place
// of a string in quotes.
func (e *execution) typePutValue(path document.Path, text string, quoted bool) document.Value {
	return e.scope.Typing.Value(e.position.root.draft.Peek(), e.position.fromRoot(path), text, quoted)
}

// typeAssignment gives a type to the text that an assignment writes at a path.
func (e *execution) typeAssignment(path document.Path, text string) (document.Value, error) {
	return e.scope.Typing.Assigned(e.position.root.draft.Peek(), e.position.fromRoot(path), text)
}

// typeNewItem returns the item that a selector calls for, with a string for its key if the schema wants one.
func (e *execution) typeNewItem(role trace.Role, item document.Change) document.Value {
	return item.After.EditMembers(func(key string, id document.Value) document.Value {
		if role != trace.Target || id.Kind() == document.String {
			return id
		}
		return e.typePutValue(append(slices.Clip(item.Path), document.Key(key)), id.Text(), false)
	})
}
