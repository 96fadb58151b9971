package project

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Role is what a document is to a project.
type Role int

// The roles.
const (
	Foreign Role = iota // none of the others
	XRD
	CRD
	Composition
	Spec       // a list of steps, or {patches, patchSets}
	SpecHolder // a request or a Patch function config, with a spec and perhaps schemas
)

// RoleOf tells a document's role from its kind, or from its shape if it has none.
func RoleOf(v document.Value) Role {
	apiVersion, kind := object.TypeOf(v)
	switch {
	case kind == "CompositeResourceDefinition":
		return XRD
	case kind == "CustomResourceDefinition":
		return CRD
	case kind == "Composition" || kind == "CompositionRevision":
		return Composition
	case v.Kind() == document.Array:
		return Spec
	case kind == "" && (v.Get("patches").Exists() || v.Get("patchSets").Exists()):
		return Spec
	case apiVersion == "fn.patchbay.dev/v1" || kind == "" && v.Get("spec").Exists():
		return SpecHolder
	default:
		return Foreign
	}
}

// defines reports whether an XRD defines the kind that a Composition composes.
func defines(xrd, composition document.Value) bool {
	apiVersion, kind := object.TypeOf(composition.Dig("spec", "compositeTypeRef"))
	return xrd.Dig("spec", "group").Str() == object.Group(apiVersion) && xrd.Dig("spec", "names", "kind").Str() == kind
}
