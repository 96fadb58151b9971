package project

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Subject is an XR or a claim to render.
type Subject struct {
	workspace.Document
	IsClaim bool
}

// IsClaim reports whether a resource is a claim of the kind that an XRD offers.
func IsClaim(resource, xrd document.Value) bool {
	kind := object.Kind(resource)
	return kind != "" && kind == xrd.Dig("spec", "claimNames", "kind").Str()
}

// ownerNames returns the ways in which resources name the subject as their owner.
func (s Subject) ownerNames() []owner {
	xr := owner{object.Kind(s.Value), object.Name(s.Value)}
	if s.IsClaim {
		xr = s.boundXR()
	}
	switch {
	case xr.name != "":
		return []owner{xr, {"", xr.name}}
	case s.IsClaim:
		return []owner{{claimKind, object.Namespace(s.Value) + "/" + object.Name(s.Value)}}
	default:
		return nil
	}
}

func (s Subject) boundXR() owner {
	reference := s.Dig("spec", "resourceRef")
	return owner{object.Kind(reference), reference.Get("name").Str()}
}
