package schema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Shape is what a schema says of one place in a document. A nil Shape knows nothing, and so allows everything.
type Shape struct {
	nodes []*node // all of them hold
}

func newShape(nodes ...*node) *Shape {
	var s Shape
	for len(nodes) > 0 {
		n := nodes[0]
		if nodes = nodes[1:]; n != nil && !slices.Contains(s.nodes, n) {
			s.nodes, nodes = append(s.nodes, n), append(slices.Clip(nodes), n.allOf...)
		}
	}
	if len(s.nodes) == 0 {
		return nil
	}
	return &s
}

func (s *Shape) all() []*node {
	if s == nil {
		return nil
	}
	return s.nodes
}

// Allows reports whether a value of this kind may stand here.
func (s *Shape) Allows(kind document.Kind) bool {
	return !slices.ContainsFunc(s.all(), func(n *node) bool { return !n.allows(kind) })
}

// Kinds returns every kind that Allows allows.
func (s *Shape) Kinds() []document.Kind {
	var kinds []document.Kind
	for kind := document.Null; kind <= document.Object; kind++ {
		if s.Allows(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (n *node) allows(kind document.Kind) bool {
	if n.isTyped() {
		return n.hasType(kind)
	}
	return someAllows(n.anyOf, kind) && someAllows(n.oneOf, kind)
}

func someAllows(choices []*node, kind document.Kind) bool {
	return len(choices) == 0 || slices.ContainsFunc(choices, func(n *node) bool { return newShape(n).Allows(kind) })
}

// Keys returns the declared keys, sorted.
func (s *Shape) Keys() []string {
	var keys []string
	for _, n := range s.all() {
		keys = slices.AppendSeq(keys, n.keywords.Get("properties").Keys())
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Requires reports whether an object that stands here must have a key.
func (s *Shape) Requires(key string) bool {
	return slices.ContainsFunc(s.all(), func(n *node) bool {
		return slices.ContainsFunc(n.keywords.Get("required").Items(), func(v document.Value) bool { return v.Str() == key })
	})
}

// Closed reports whether undeclared keys are ruled out: refused by a plain schema, or dropped by a cluster.
func (s *Shape) Closed() bool {
	return slices.ContainsFunc(s.all(), func(n *node) bool { return n.closed })
}

// Child returns the shape of a key or an index, and false if the schema rules out that there is one.
func (s *Shape) Child(segment document.Segment) (*Shape, bool) {
	container := document.Object
	if segment.IsIndex() {
		container = document.Array
	}
	if !s.Allows(container) {
		return nil, false
	}
	var children []*node
	for _, n := range s.all() {
		child := n.child(segment)
		if child == nil && n.closed && !segment.IsIndex() {
			return nil, false
		}
		children = append(children, child)
	}
	return newShape(children...), true
}

// Declares reports whether the schema names every key of a path, and does not merely let it pass.
func (s *Shape) Declares(path document.Path) bool {
	for _, segment := range path {
		if !segment.IsIndex() && !slices.ContainsFunc(s.all(), func(n *node) bool { return n.properties[segment.Key] != nil }) {
			return false
		}
		s, _ = s.Child(segment)
	}
	return s != nil && len(path) > 0
}

// Enum returns the only values that may stand here, or nil if the schema does not list them.
func (s *Shape) Enum() []document.Value {
	var values []document.Value
	for _, n := range s.all() {
		switch listed := n.keywords.Get("enum").Items(); {
		case len(listed) == 0:
		case values == nil:
			values = slices.Clone(listed)
		default:
			set := document.NewSet(listed)
			values = slices.DeleteFunc(values, func(v document.Value) bool { return !set.Has(v) })
		}
	}
	return values
}
