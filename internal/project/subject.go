package project

import (
	"slices"

	"github.com/google/uuid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Subject is an XR or a claim to render.
type Subject struct {
	Document
	IsClaim bool
}

// IsClaim reports whether a resource is a claim of the kind that an XRD offers.
func IsClaim(resource, xrd document.Value) bool {
	kind := object.Kind(resource)
	return kind != "" && kind == xrd.Dig("spec", "claimNames", "kind").Str()
}

// LooksLikeClaim guesses where the XRD is not at hand: a claim has a namespace, and another kind than the XR.
func LooksLikeClaim(resource, composition document.Value) bool {
	return object.Namespace(resource) != "" && object.Kind(resource) != object.Kind(composition.Dig("spec", "compositeTypeRef"))
}

// WithRenderUID gives a new XR the uid that crossplane render would, since its resources' names come from it.
func WithRenderUID(xr Document, observed []Document) Document {
	isControlled := func(resource Document) bool { return object.Controller(resource.Value).Exists() }
	name := object.Name(xr.Value)
	if name == "" || xr.At(object.UIDPath).IsSet() || slices.ContainsFunc(observed, isControlled) {
		return xr
	}
	apiVersion, kind := object.TypeOf(xr.Value)
	seed := apiVersion + ", Kind=" + kind + "\x00" + object.Namespace(xr.Value) + "\x00" + name
	xr.Value = xr.WithAt(object.UIDPath, document.NewString(uuid.NewSHA1(uuid.Nil, []byte(seed)).String()))
	return xr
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
