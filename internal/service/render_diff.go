package service

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// addDiffs compares each resource of a render with the observed one.
func (d *definitions) addDiffs(resources []*reconcile.Resource) (err error) {
	for _, resource := range resources {
		if resource.Object.Exists() {
			before, after := resource.Change()
			keys := search.Typing{ShapeOf: d.shapeOf}.ListKeys(after, nil)
			resource.Diff, err = compare.Options{Budget: d.budget, Keys: keys}.Compare(before, after)
		}
		if err == nil && resource.Children != nil {
			err = d.addDiffs(resource.Children.Resources)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *definitions) shapeOf(doc document.Value) *schema.Shape {
	apiVersion, kind := object.TypeOf(doc)
	return cmp.Or(d.find(apiVersion, kind), schema.Kubernetes()).Shape(apiVersion, kind)
}
