package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

const (
	maxPasses = 10
	// A simulation gets its passes anew with each resource that it makes, since a chain of them takes two for a link.
	maxSimulatedPasses = 100
)

// settle follows a pass with others until one changes nothing, and returns the last.
func (r *reconcile) settle() (*reconcile, error) {
	lastPass := maxPasses
	objects := 0
	for passes := 1; ; passes++ {
		request := r.nextRequest()
		if r.simulation != nil && len(request.Observed) > objects {
			objects = len(request.Observed)
			lastPass = min(passes+maxPasses, maxSimulatedPasses)
		}
		r.result.Passes = passes
		r.result.Settled = r.changedNothing()
		if r.result.Settled || passes == lastPass {
			return r, nil
		}
		next := r.nextPass(request)
		err := next.runPass()
		if err != nil && next.failedOnMadeUp {
			r.stopSimulation(err)
			return r, nil
		}
		if r.simulation != nil {
			r.simulation.earlier = append(r.simulation.earlier, r)
		}
		if err != nil {
			return next, err
		}
		r = next
	}
}

func (r *reconcile) changedNothing() bool {
	if r.simulation != nil && !r.isRepeated() && len(r.observed.names) > 0 {
		return false // the provider has not had its turn
	}
	return r.result.keepsResources() && isUnchanged(r.Composite, r.result.Composite.Object) &&
		(!r.Claim.IsSet() || isUnchanged(r.Claim, r.result.Claim))
}

// keepsResources reports whether the last pass left every resource as it found it, at any depth.
func (result *Result) keepsResources() bool {
	kept := 0
	for _, r := range result.Resources {
		if !isUnchanged(result.before.get(r.Name), r.Object) || r.Children != nil && !r.Children.keepsResources() {
			return false
		}
		if r.Object.Exists() {
			kept++
		}
	}
	return kept == len(result.before.names)
}

// nextRequest returns the state that this pass leaves the cluster in.
func (r *reconcile) nextRequest() Request {
	request := r.Request
	request.Claim = r.result.Claim
	request.Composite = r.result.Composite.Object
	request.Observed = r.result.appendObjects(slices.Clone(r.current.ignored))
	return request
}

// appendObjects adds what the cluster would hold of the resources, at any depth.
func (result *Result) appendObjects(objects []document.Value) []document.Value {
	for _, r := range result.Resources {
		if r.Object.Exists() {
			objects = append(objects, r.Object)
		}
		if r.Children != nil {
			objects = r.Children.appendObjects(objects)
		}
	}
	return objects
}

// These tell of what a pass puts right or leaves behind, so a later one would not find it again.
var lastingDiagnostics = []fault.Code{
	fault.UnknownField, fault.ManagedFieldsMissing, fault.SchemaMissing, fault.ObservedIgnored, fault.Orphaned, fault.Simulated,
}

func (r *reconcile) nextPass(request Request) *reconcile {
	next := r.composition.newPass(r.budget, request, r.sent, newObservedTree(&request))
	next.appliedBefore = r.applied
	next.simulation = r.simulation
	for _, diagnostic := range r.trace.Diagnostics.All() {
		if slices.Contains(lastingDiagnostics, diagnostic.Code) {
			next.trace.Diagnostics.Add(diagnostic)
		}
	}
	return next
}
