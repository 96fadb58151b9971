package schema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/pattern"
)

// node is one vetted schema object, with references resolved. Nodes form cycles only through children.
type node struct {
	keywords document.Value
	pattern  *pattern.Pattern
	rules    int  // how many x-kubernetes-validations it has
	closed   bool // undeclared keys are refused or dropped

	properties        map[string]*node
	additional, items *node

	allOf, anyOf, oneOf, not []*node

	onlyTyped bool               // it asks nothing of a scalar but a type and a pattern
	judge     func() scalarJudge // built on first use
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

var typeKinds = map[string]document.Kind{
	"boolean": document.Bool, "integer": document.Integer, "number": document.Float,
	"string": document.String, "array": document.Array, "object": document.Object,
}

func (n *node) isTyped() bool { return n.keywords.Get("type").Exists() || n.is(intOrString) }

// hasType reports whether the node's own type, if it has one, takes a kind.
func (n *node) hasType(kind document.Kind) bool {
	declared, isDeclared := typeKinds[n.keywords.Get("type").Str()]
	switch {
	case kind == document.Null && n.is("nullable"):
		return true
	case isDeclared:
		return kind == declared || kind == document.Integer && declared == document.Float
	case n.is(intOrString):
		return kind == document.Integer || kind == document.String
	default:
		return true
	}
}
