package schema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Requires reports whether an object that stands here must have a key.
func (s *Shape) Requires(key string) bool {
	return slices.ContainsFunc(s.all(), func(n *node) bool {
		return slices.ContainsFunc(n.keywords.Get("required").Items(), func(v document.Value) bool { return v.Str() == key })
	})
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
