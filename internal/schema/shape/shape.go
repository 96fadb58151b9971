// Package shape says what a schema allows at each place of a document, for lint, hints and pruning.
package shape

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Shape is what a schema says of one place in a document. A nil Shape knows nothing, and so allows everything.
type Shape struct {
	parts []*Part // all of them hold
}

// New returns the shape in which all the parts hold. It is nil if every part is nil.
func New(parts ...*Part) *Shape {
	switch {
	case len(parts) == 0 || len(parts) == 1 && parts[0] == nil:
		return nil
	case len(parts) == 1 && len(parts[0].AllOf) == 0:
		return &Shape{parts: []*Part{parts[0]}}
	}
	var found []*Part
	seen := map[*Part]bool{}
	waiting := slices.Clone(parts)
	for i := 0; i < len(waiting); i++ {
		part := waiting[i]
		if part == nil || seen[part] {
			continue
		}
		seen[part] = true
		found = append(found, part)
		waiting = append(waiting, part.AllOf...)
	}
	if len(found) == 0 {
		return nil
	}
	return &Shape{parts: found}
}

func (s *Shape) all() []*Part {
	if s == nil {
		return nil
	}
	return s.parts
}

// Weight is about how many bytes a question to the shape goes through, for a budget.
func (s *Shape) Weight() int {
	const bytesPerPart = 128
	const bytesPerKey = 16
	weight := 0
	for _, part := range s.all() {
		weight += bytesPerPart + bytesPerKey*len(part.Properties)
	}
	return weight
}

// Allows reports whether a value of this kind may stand here.
func (s *Shape) Allows(kind document.Kind) bool {
	return !slices.ContainsFunc(s.all(), func(p *Part) bool { return !p.Kinds.Has(kind) })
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

// Keys returns the declared keys, sorted.
func (s *Shape) Keys() []string {
	var keys []string
	for _, part := range s.all() {
		keys = slices.AppendSeq(keys, maps.Keys(part.Properties))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Requires reports whether an object that stands here must have a key.
func (s *Shape) Requires(key string) bool {
	return slices.ContainsFunc(s.all(), func(p *Part) bool { return slices.Contains(p.Required, key) })
}

// Closed reports whether undeclared keys are ruled out: refused by a plain schema, or dropped by a cluster.
func (s *Shape) Closed() bool {
	return slices.ContainsFunc(s.all(), func(p *Part) bool { return p.Closed })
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
	children := make([]*Part, 0, 4)
	for _, part := range s.all() {
		child := part.child(segment)
		if child == nil && part.Closed && !segment.IsIndex() {
			return nil, false
		}
		children = append(children, child)
	}
	return New(children...), true
}

// At returns the shape at a path below this one.
func (s *Shape) At(path document.Path) *Shape {
	for _, segment := range path {
		s, _ = s.Child(segment)
	}
	return s
}

// Follow counts the segments of a path that the schema allows, and returns the shape that they lead to.
func (s *Shape) Follow(path document.Path) (*Shape, int) {
	for i, segment := range path {
		child, allowed := s.Child(segment)
		if !allowed {
			return s, i
		}
		s = child
	}
	return s, len(path)
}

// Declares reports whether the schema names every key of a path, and does not merely let it pass.
func (s *Shape) Declares(path document.Path) bool {
	for _, segment := range path {
		names := func(p *Part) bool { return p.Properties[segment.Key] != nil }
		if !segment.IsIndex() && !slices.ContainsFunc(s.all(), names) {
			return false
		}
		s, _ = s.Child(segment)
	}
	return s != nil && len(path) > 0
}

// Enum returns the only values that may stand here, or nil if the schema does not list them.
func (s *Shape) Enum() []document.Value {
	var values []document.Value
	for _, part := range s.all() {
		switch {
		case len(part.Enum) == 0:
		case values == nil:
			values = slices.Clone(part.Enum)
		default:
			listed := document.NewSet(part.Enum)
			values = slices.DeleteFunc(values, func(v document.Value) bool { return !listed.Has(v) })
		}
	}
	return values
}
