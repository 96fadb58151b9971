package schema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// SecretRule returns where the schema has secrets in a document, or nil if it has none. The schema may be nil.
func (s *Schema) SecretRule(doc document.Value) secret.Rule {
	if s == nil { // without a look into the document
		return nil
	}
	root := s.root(object.TypeOf(doc))
	if root == nil {
		return nil
	}
	found, known := s.secrets.Load(root)
	if !known {
		found, _ = s.secrets.LoadOrStore(root, shape.SecretsOf(root))
	}
	rule, _ := found.(secret.Rule)
	return rule
}

// hideSecrets takes out the details that may quote a secret.
func hideSecrets(report Report, old, doc document.Value) {
	for i := range report.Violations {
		v := &report.Violations[i]
		// The old document's items may have other positions, so any secret in it counts.
		if v.Detail != "" && (doc.At(v.Path[:len(v.Path)-v.Inside]).HoldsSecret() || old.HoldsSecret()) {
			v.Detail = document.Hidden
		}
	}
}

// ShownPath ends a path at a key that only a secret has, since that may be made from one. The schema may be nil.
func (s *Schema) ShownPath(doc document.Value, path document.Path) document.Path {
	if !doc.HoldsSecret() {
		return path
	}
	field := s.Shape(object.TypeOf(doc))
	for i, segment := range path {
		child := doc.Child(segment)
		if doc.IsSecret() && child.Exists() && !segment.IsIndex() && !slices.Contains(field.Keys(), segment.Key) {
			return append(slices.Clip(path[:i]), document.Key(document.Hidden))
		}
		doc = child
		field, _ = field.Child(segment)
	}
	return path
}
