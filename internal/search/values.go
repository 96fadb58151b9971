package search

import (
	"iter"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Changes calls visit for each hit in a document, or for the field that the query creates.
// After is Absent where no value is put.
func (q *Query) Changes(budget *limit.Budget, root document.Value, visit func(document.Change) error) error {
	found := false
	err := Find(budget, q, valueNode{root}, func(hit Hit[valueNode]) error {
		found = true
		change := document.Change{Path: hit.Path, Before: hit.Node.Value}
		if q.PutsValue() && !hit.Node.IsList() {
			change.After = Typed(hit.Value, change.Before.Kind() == document.String)
		}
		return visit(change)
	})
	if err != nil || found || !q.Creates() {
		return err
	}
	hit, err := q.Place(root)
	if err != nil {
		return err
	}
	return visit(document.Change{Path: hit.Path, Before: hit.Node, After: Typed(hit.Value, false)})
}

// Typed returns the value of text that is put: a string in the place of a quoted scalar, and otherwise
// what it means as plain YAML.
func Typed(text string, quoted bool) document.Value {
	if quoted {
		return document.NewString(text)
	}
	return yaml.PlainScalar(text).Or(document.NewString(text))
}

type valueNode struct{ document.Value }

func (n valueNode) Scalar() (string, bool) { return n.Text(), !n.IsContainer() }

func (n valueNode) IsList() bool { return n.Kind() == document.Array }

func (n valueNode) Children() iter.Seq2[document.Segment, valueNode] {
	return func(yield func(document.Segment, valueNode) bool) {
		for i, item := range n.Items() {
			if !yield(document.Index(i), valueNode{item}) {
				return
			}
		}
		for key, value := range n.Members() {
			if !yield(document.Key(key), valueNode{value}) {
				return
			}
		}
	}
}
