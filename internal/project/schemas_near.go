package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// XRDFor returns the XRD nearest to a place that defines a kind of XR or claim, or the zero Document.
func (p *Project) XRDFor(kind GroupKind, from workspace.Location) workspace.Document {
	return NearestOne(from, p.xrds.byKey[kind])
}

// XRDOf returns the nearest XRD of a Composition's kind, preferring one that has its version. It returns the zero
// Document if several are equally near and their specs differ.
func (p *Project) XRDOf(composition workspace.Document) workspace.Document {
	candidates := p.xrds.byKey[ComposedKind(composition.Value)]
	apiVersion, _ := object.TypeOf(composition.Dig("spec", "compositeTypeRef"))
	found := nearest(composition.File.Location, candidates)
	if fitting := filter(found, func(xrd workspace.Document) bool { return explore.VersionIndex(xrd.Value, apiVersion) >= 0 }); len(fitting) > 0 {
		found = fitting
	} else {
		found = filter(found, func(xrd workspace.Document) bool { return !p.belongsElsewhere(xrd, composition) })
	}
	differs := func(xrd workspace.Document) bool { return !document.Equal(xrd.Get("spec"), found[0].Get("spec")) }
	if len(found) == 0 || slices.ContainsFunc(found, differs) {
		return workspace.Document{}
	}
	return found[0]
}

// belongsElsewhere reports whether an XRD stands beside a Composition of its own, in a folder that this one is not in.
func (p *Project) belongsElsewhere(xrd, composition workspace.Document) bool {
	home := xrd.File.Location
	isBeside := func(other workspace.Document) bool { return other.File.Location.Folder() == home.Folder() }
	return distanceBetween(home, composition.File.Location).up > 1 && slices.ContainsFunc(p.compositions.byKey[DefinedKind(xrd.Value)], isBeside)
}

// DefinitionFor returns the CRD or else the XRD nearest to a place that defines a kind, or the zero Document.
func (p *Project) DefinitionFor(kind GroupKind, from workspace.Location) workspace.Document {
	if crd := NearestOne(from, p.crds.byKey[kind]); crd.Exists() {
		whole, _ := crd.Whole() // a render that needs a broken one says so
		return whole
	}
	return p.XRDFor(kind, from)
}
