package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A value does not say how its file spelt it: whether a string had quotes, or whether 1.1 was written as 1.10.
// Where the target came from a file, Scope.Text does.

// written returns the node that the file has at a path of the execution's target, or nil.
func (e *execution) written(path document.Path) *yaml.Node {
	return e.scope.Text.At(e.position.prefix).At(path)
}

// inText lets the selectors of a path into the target go by the file's spelling.
func (e *execution) inText(role trace.Role, path *fieldpath.Path) *fieldpath.Path {
	if e.scope.Text == nil || role != trace.Target || !path.NeedsText() {
		return path
	}
	return path.InText(e.written(nil))
}

// isQuoted reports whether the value at a path is a string by its author's choice, and not only by its look.
func (e *execution) isQuoted(path document.Path) bool {
	value := e.peek(trace.Target).At(path)
	if value.Kind() != document.String {
		return false
	}
	if yaml.PlainScalar(value.Str()).Kind() != document.String {
		return true
	}
	node := e.written(path)
	return node != nil && document.Equal(node.Value, value) && node.Style != yaml.Plain && node.Style != yaml.Alias
}

// typePutValue gives a type to the text that a SearchReplace puts at a path. quoted means that it takes the place
// of a string in quotes.
func (e *execution) typePutValue(path document.Path, text string, quoted bool) document.Value {
	return e.scope.Typing.Value(e.position.root.draft.Peek(), slices.Concat(e.position.prefix, path), text, quoted)
}

// typeAssignment gives a type to the text that an assignment writes at a path.
func (e *execution) typeAssignment(path document.Path, text string) document.Value {
	return e.scope.Typing.Assigned(e.position.root.draft.Peek(), slices.Concat(e.position.prefix, path), text, e.isQuoted(path))
}
