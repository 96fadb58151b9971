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
