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
	if s == nil {
		return nil
	}
	return ruleOf(s.Secrets(object.TypeOf(doc)))
}

type secretRule struct{ *shape.Secrets }

func ruleOf(secrets *shape.Secrets) secret.Rule {
	if secrets == nil {
		return nil
	}
	return secretRule{secrets}
}

func (r secretRule) IsSecret() bool { return r.Here() }

func (r secretRule) Below(segment document.Segment, _ document.Value) secret.Rule {
	return ruleOf(r.Child(segment))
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
