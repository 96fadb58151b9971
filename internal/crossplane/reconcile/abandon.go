package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// harm is how much of a reconcile a resource takes with it when it is refused.
type harm uint8

const (
	// harmsItself is an object that the API server finds invalid. Crossplane goes on with the others.
	harmsItself harm = iota
	// stopsApplying is any other error of the apply. Crossplane has deleted what is not wanted and noted the
	// references. It applies in no fixed order, so no other resource is sure to be reached.
	stopsApplying
	// stopsEverything is what Crossplane finds itself, before it changes anything.
	stopsEverything
)

// abandonIfRefused holds back all that Crossplane would not reach. Crossplane 1 goes on with a classic Composition.
func (r *reconcile) abandonIfRefused() {
	for _, resource := range r.result.Resources {
		if resource.Status == Invalid && resource.harm > r.harm() {
			r.abandonedAt = resource
		}
	}
	if r.composition.Classic || r.isInStandIn() {
		r.abandonedAt = nil
	}
	if r.abandonedAt == nil {
		return
	}
	clear(r.applied)
	if r.harm() == stopsEverything {
		r.result.addMissing(r.observed, Skipped)
	}
	for _, resource := range r.result.Resources {
		observed := r.observed.get(resource.Name)
		escapesDeletion := r.harm() == stopsEverything && observed.Exists() && !resource.Desired.Exists()
		if resource.Status == Rendered || escapesDeletion {
			resource.Status = Blocked
			resource.Object = observed
			resource.WaitingFor = &pipeline.Wait{Resource: r.abandonedAt.Name}
		}
	}
}

func (r *reconcile) harm() harm {
	if r.abandonedAt == nil {
		return harmsItself
	}
	return r.abandonedAt.harm
}

// abandonedComposite returns the XR of a reconcile that was abandoned. It gets no status from the functions, stays
// as ready as it was, and no longer vouches for their conditions.
func (r *reconcile) abandonedComposite() (xr document.Value, err error) {
	xr = r.composite
	if r.harm() == stopsApplying {
		if xr, err = r.applyToComposite(xr, r.withReferences(identityOf(xr))); err != nil {
			return xr, err
		}
	}
	reason := fmt.Sprintf("cannot compose resources: composed resource %.80q: %s", r.abandonedAt.Name, r.abandonedAt.Errors[0].Message)
	updates := []document.Value{condition("Synced", "False", "ReconcileError", reason)}
	for _, c := range xr.At(object.ConditionsPath).Items() {
		if name := c.Get("type").Str(); !slices.Contains(systemConditions, name) {
			updates = append(updates, condition(name, "Unknown", "FatalError",
				"A fatal error occurred before the status of this condition could be determined."))
		}
	}
	return xr.WithAt(object.ConditionsPath, mergeConditions(xr.At(object.ConditionsPath), updates...)), nil
}
