package reconcile

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// crossplaneField is the path of one of the fields that Crossplane keeps in an XR's spec.
func (r *reconcile) crossplaneField(name string) document.Path {
	if r.crossplaneV2 {
		return document.Keys("spec", "crossplane", name)
	}
	return document.Keys("spec", name)
}

func (r *reconcile) withReferences(xr document.Value) document.Value {
	return xr.WithAt(r.crossplaneField("resourceRefs"), r.resourceRefs())
}

// resourceRefs returns the XR's references to its resources, which it notes before any is refused.
func (r *reconcile) resourceRefs() document.Value {
	if r.composition.Classic && r.composition.readsReferences {
		return r.referencesByTemplate()
	}
	var references []document.Value
	for _, resource := range r.result.Resources {
		if resource.reference.Exists() {
			references = append(references, resource.reference)
		}
	}
	slices.SortFunc(references, func(a, b document.Value) int { return strings.Compare(sortKey(a), sortKey(b)) })
	return document.NewArray(references...)
}

func readsReferences(route *trace.Route) bool {
	return route.From == trace.Source && slices.ContainsFunc(route.Inputs, func(input fieldpath.Path) bool {
		return strings.HasPrefix(input.String(), "spec.resourceRefs")
	})
}

// referencesByTemplate is for a classic Composition whose patches read the references by position. Crossplane 1
// keeps one for each template, in their order, even for a resource that it could not make.
func (r *reconcile) referencesByTemplate() document.Value {
	objects := make(map[string]document.Value, len(r.result.Resources))
	for _, resource := range r.result.Resources {
		objects[resource.Name] = resource.Object
	}
	var references []document.Value
	for _, t := range r.composition.classicTemplates {
		references = append(references, r.resourceRef(objects[t.Name].Or(object.Only(t.Base, "apiVersion", "kind"))))
	}
	return document.NewArray(references...)
}

// resourceRef refers to one resource. It leaves the namespace out where it can only be the XR's own.
func (r *reconcile) resourceRef(obj document.Value) document.Value {
	if object.Namespace(r.composite) != "" {
		return referenceTo(obj).Without("namespace")
	}
	return referenceTo(obj)
}

func sortKey(ref document.Value) string {
	return ref.Get("apiVersion").Str() + ref.Get("kind").Str() + ref.Get("name").Str() + ref.Get("namespace").Str()
}
