package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Examples returns the XRs and claims of the project's kinds. It leaves out those in files of observed or rendered
// resources, and those that another tool has yet to fill in.
func (p *Project) Examples() []workspace.Document { return p.examplesOf(GroupKind{}) }

// ExamplesFor returns the XRs and claims of the kinds that an XRD defines.
func (p *Project) ExamplesFor(xrd workspace.Document) []workspace.Document {
	examples := p.examplesOf(DefinedKind(xrd.Value))
	if claim := claimKindOf(xrd.Value); claim.Kind != "" {
		examples = p.inReadingOrder(slices.Concat(examples, p.examplesOf(claim)))
	}
	return examples
}

// examplesOf returns the examples of one kind, or all of them for the zero kind.
func (p *Project) examplesOf(kind GroupKind) []workspace.Document {
	p.examplesOnce.Do(func() {
		for _, doc := range p.resources {
			if p.Composes(KindOf(doc.Value)) && !p.outputs[doc.File] && !hasPlaceholders(doc.Value) && !isSavedRender(doc.Value) {
				p.examples.add(GroupKind{}, doc)
				p.examples.add(KindOf(doc.Value), doc)
			}
		}
	})
	return slices.Clip(p.examples.byKey[kind])
}

// isSavedRender knows an XR as a render prints it: with conditions, and either with no spec of its own, or with the
// references to its resources and the render's fixed clock.
func isSavedRender(xr document.Value) bool {
	conditions := xr.Dig("status", "conditions").Items()
	spec := xr.Get("spec")
	if len(conditions) > 0 && spec.Without("crossplane", "resourceRefs").Len() == 0 {
		return true
	}
	hasFixedClock := func(condition document.Value) bool { return condition.Get("lastTransitionTime").Str() == fixedTime }
	return spec.Get("crossplane").Or(spec).Get("resourceRefs").Exists() && slices.ContainsFunc(conditions, hasFixedClock)
}
