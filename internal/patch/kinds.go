package patch

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Merger merges by the schema that was given, which may be nil, or else by the definition of each kind.
func Merger(kinds Kinds, given *schema.Schema) apply.Merger {
	return func(doc document.Value) *apply.Custom { return kinds.SchemaFor(doc, given).Custom(doc) }
}

// Typing types the texts that are put in a document by the schema that was given, which may be nil, or else by what
// is known of the document's kind.
func Typing(kinds Kinds, given *schema.Schema) search.Typing {
	return search.Typing{ShapeOf: func(doc document.Value) *schema.Shape {
		if shape := kinds.SchemaFor(doc, given).Shape(object.TypeOf(doc)); shape != nil {
			return shape
		}
		return schema.Kubernetes().Shape(object.TypeOf(doc))
	}}
}
