package schema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// node is one vetted schema object, with references resolved. Nodes form cycles only through children.
type node struct {
	keywords document.Value
	pattern  *pattern
	closed   bool // undeclared keys are refused or dropped

	properties        map[string]*node
	additional, items *node

	allOf, anyOf, oneOf, not []*node
}

// child returns the schema of a key or an index, or nil if there is none.
func (n *node) child(s document.Segment) *node {
	if s.IsIndex() {
		return n.items
	}
	if property, ok := n.properties[s.Key]; ok {
		return property
	}
	return n.additional
}

// branches are the other schemas that the same value is checked against.
func (n *node) branches() []*node { return slices.Concat(n.allOf, n.anyOf, n.oneOf, n.not) }

func (n *node) is(keyword string) bool { return n.keywords.Get(keyword).IsTrue() }
