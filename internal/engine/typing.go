package engine

import "github.com/patchbay-dev/patchbay/internal/document"

// typePutValue gives a type to the text that a SearchReplace puts at a path. quoted means that it takes the place
// of a string in quotes.
func (e *execution) typePutValue(path document.Path, text string, quoted bool) document.Value {
	return e.scope.Typing.Value(e.position.root.draft.Peek(), e.position.fromRoot(path), text, quoted)
}

// typeAssignment gives a type to the text that an assignment writes at a path.
func (e *execution) typeAssignment(path document.Path, text string) (document.Value, error) {
	return e.scope.Typing.Assigned(e.position.root.draft.Peek(), e.position.fromRoot(path), text)
}
