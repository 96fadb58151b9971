package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const (
	maxNesting = 10
	// bytesPerEntry is about what a trace entry takes, and so what each patch of a nested XR adds to a render.
	bytesPerEntry = 256
	// bytesPerPart is about what the outcome of a pipeline step or a template takes.
	bytesPerPart = 4 << 10
)

// isComposed reports whether one of the further Compositions is for an object's kind.
func (r *Request) isComposed(obj document.Value) bool {
	return obj.Exists() && slices.ContainsFunc(r.Nested, func(c *Composition) bool { return c.Kind != "" && c.composes(obj) })
}

// renderNested reconciles a composed resource if it is an XR itself. It is ready when its own resources are.
func (r *reconcile) renderNested(resource *Resource) error {
	if !r.isComposed(resource.Desired) {
		return nil
	}
	composition := r.selectComposition(resource)
	switch {
	case composition == nil:
		return nil
	case composition.Unsupported != nil:
		return composition.Unsupported
	case r.depth == maxNesting:
		return fault.New(fault.LimitExceeded, resource.pointer(), "XRs nest more than %d levels deep", maxNesting)
	}
	// Nothing else counts a base or a skipped patch, and each level can multiply them.
	xr := resource.Object
	size := xr.Size() + composition.expectedEntries*bytesPerEntry + composition.parts*bytesPerPart
	if err := r.budget.Grow(size, xr.Count()); err != nil {
		return fault.Under(resource.pointer(), err)
	}

	child := &reconcile{pass: r.pass, Schemas: r.Schemas, composition: composition, depth: r.depth + 1}
	child.Definition = r.FindCRD(object.TypeOf(xr))
	child.DefinedKind = object.Kind(xr)
	child.nestedIn = append(slices.Clip(r.nestedIn), resource.Name)
	child.isNamed = true
	child.givenUID = r.sent.uids[identify(xr)]
	child.setComposite(xr)
	if err := child.warnInsteadInStandIn(child.checkReferenceable()); err != nil {
		return err
	}
	if err := child.compose(); err != nil {
		return fault.Rewrite(err, func(f *fault.Fault) {
			if f.Pointer == "/composite" || strings.HasPrefix(f.Pointer, "/composite/") {
				f.Pointer = resource.pointer()
			}
		})
	}
	resource.Children = &Result{
		Composite:  child.result.Composite,
		Resources:  child.result.Resources,
		Conditions: child.result.Conditions,
		owner:      child.result.owner,
		before:     child.result.before,
		sent:       child.result.sent,
	}
	if r.simulation == nil { // where the functions get to see it, their word stands
		resource.Ready = child.result.Composite.Ready
	}
	resource.Object = child.result.Composite.Object.Or(xr)
	return nil
}

// selectComposition chooses as Crossplane does: by the XRD's enforced one, the XR's reference, the XR's selector
// and the XRD's default. Where several fit, Crossplane takes any, and this takes the first.
func (r *reconcile) selectComposition(resource *Resource) *Composition {
	xr := resource.Object
	crossplaneFields := xr.Dig("spec", "crossplane").Or(xr.Get("spec"))
	labels := crossplaneFields.Dig("compositionSelector", "matchLabels")
	name := crossplaneFields.Dig("compositionRef", "name").Str()
	if kind := kindOf(r.FindCRD(object.TypeOf(xr)), xr); kind != nil {
		name = cmp.Or(kind.EnforcedComposition, name)
		if name == "" && !labels.IsSet() {
			name = kind.DefaultComposition
		}
	}

	var fitting []*Composition
	for _, c := range r.Nested {
		if c.composes(xr) && c.isSelectedBy(name, labels) {
			fitting = append(fitting, c)
		}
	}
	if len(fitting) == 0 {
		r.warn(fault.NoMatch, resource.pointer(), "resource %.80q selects none of the Compositions that were given for its kind", resource.Name)
		return nil
	}
	if len(fitting) > 1 {
		r.trace.Diagnostics.Add(fault.Note(fault.NotRepeatable, resource.pointer(),
			"several Compositions fit resource %.80q, and a cluster takes any one; this render takes %s", resource.Name, fault.Other(fitting[0].pointer)))
	}
	return fitting[0]
}

func (c *Composition) isSelectedBy(name string, labels document.Value) bool {
	if name != "" {
		return c.metadata.Get("name").Str() == name
	}
	for key, value := range labels.Members() {
		if !document.Equal(c.metadata.Dig("labels", key), value) {
			return false
		}
	}
	return true
}
