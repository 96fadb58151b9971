package service

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// typing types the texts that are put in a document by the schema that the request gave, or else by what is
// known of the document's kind.
func (d *definitions) typing(given *schema.Schema) search.Typing {
	return search.Typing{ShapeOf: func(doc document.Value) *schema.Shape {
		if shape := d.schemaFor(doc, given).Shape(object.TypeOf(doc)); shape != nil {
			return shape
		}
		return schema.Kubernetes().Shape(object.TypeOf(doc))
	}}
}
