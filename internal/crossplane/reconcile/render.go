package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const maxPasses = 10

// Render reconciles once, or until nothing changes. With an error, the result holds only the trace and what the
// functions had to say, if it got that far.
func (c *Composition) Render(budget *limit.Budget, request Request) (*Result, error) {
	if err := cmp.Or(c.Unsupported, request.check()); err != nil {
		return &Result{}, err
	}
	if len(request.Nested) > 0 {
		request.Schemas = request.withOwnDefinition()
	}
	request.markSecrets()
	sent := newObservedTree(&request)
	r := c.newPass(budget, request, sent, sent)
	err := r.runPass()
	if request.Settle && err == nil {
		r, err = r.settle()
	}
	if err != nil {
		return &Result{Trace: r.trace, Results: r.results}, err
	}
	r.result.Trace = r.trace
	r.result.Results = r.results
	if err := r.finish(&r.result); err != nil {
		return &Result{Trace: r.trace}, err
	}
	return &r.result, nil
}

// pass is one round of reconciles: that of the XR, and those of the XRs nested in it.
type pass struct {
	Request
	budget      *limit.Budget
	trace       *trace.Trace
	sent        *observedTree // what the caller sent
	current     *observedTree // what the pass starts from
	cluster     *pipeline.Cluster
	credentials *pipeline.Cluster
	hasSecrets  bool // the cluster holds any
	results     []pipeline.Result
}

// isRepeated reports whether what is observed came from the pass before.
func (p *pass) isRepeated() bool { return p.current != p.sent }

// reconcile is one reconcile of one XR.
type reconcile struct {
	*pass
	Schemas     // of this XR; for a nested one they differ from those of the Request
	composition *Composition
	depth       int // 0 for the XR of the request

	claim, composite document.Value // as the pipeline finds them
	crossplaneV2     bool           // the XR is of Crossplane 2, and keeps Crossplane's fields under spec.crossplane
	isNamed          bool           // the caller gave the XR its name, or its parent did
	givenUID         string         // the uid that the caller gave to the XR, or ""
	observed         observedSet
	desiredXR        pipeline.Resource
	result           Result
}

func (c *Composition) newPass(budget *limit.Budget, request Request, sent, current *observedTree) *reconcile {
	p := &pass{
		Request:     request,
		budget:      budget,
		trace:       trace.New(request.Trace, budget.Limits, c.expectedEntries),
		sent:        sent,
		current:     current,
		cluster:     pipeline.NewCluster([]document.Value{request.Composite}, request.Observed, request.RequiredResources),
		credentials: pipeline.NewCluster(request.Credentials),
		hasSecrets:  slices.ContainsFunc(request.Observed, isSecret) || slices.ContainsFunc(request.RequiredResources, isSecret),
	}
	return &reconcile{pass: p, Schemas: request.Schemas, composition: c}
}

func (r *reconcile) runPass() error {
	if err := r.prepareComposite(); err != nil {
		return err
	}
	if err := r.compose(); err != nil {
		return err
	}
	if r.claim.Exists() && r.result.Composite.Object.Exists() {
		r.result.Claim = withCompositeStatus(r.claim, r.result.Composite.Object)
	}
	return nil
}

// compose reconciles the XR once it has been prepared.
func (r *reconcile) compose() (err error) {
	for _, warning := range r.composition.Warnings {
		r.trace.Diagnostics.Add(warning)
	}
	if err := r.observe(); err != nil {
		return err
	}
	if StandsStill(r.composite) || isDeleting(r.claim) {
		r.standStill()
		return nil
	}
	if err := r.runPipeline(); err != nil {
		return err
	}
	if err := r.applyResources(); err != nil {
		return err
	}
	r.result.Composite.Ready = r.isReady()
	if r.needsObjects() {
		r.result.Composite.Object, err = r.updateComposite()
	}
	if err != nil {
		r.result.Composite.Object = r.composite
	}
	return r.warnInsteadIfPresented(err)
}

func (p *pass) needsObjects() bool { return p.Objects || p.Settle }

// applyResources stores the resources as Crossplane would, and reconciles those that are XRs.
func (r *reconcile) applyResources() error {
	if !r.needsObjects() && len(r.Nested) == 0 {
		return nil
	}
	owner := newOwner(r.composite)
	for _, resource := range r.result.Resources {
		isXR := r.isComposed(resource.Desired)
		if resource.Status != Rendered || !r.needsObjects() && !isXR {
			continue
		}
		err := fault.Under(resource.pointer(), r.applyResource(resource, owner))
		if err == nil && isXR && resource.Status == Rendered {
			err = r.renderNested(resource)
		}
		if err != nil {
			return fault.About(fmt.Sprintf("resource %.80q", resource.Name), err)
		}
	}
	r.warnOfSharedObjects()
	return nil
}

// settle follows a pass with others until one changes nothing, and returns the last.
func (r *reconcile) settle() (*reconcile, error) {
	for passes := 1; ; passes++ {
		settled := r.changedNothing()
		if settled || passes == maxPasses {
			r.result.Passes = passes
			r.result.Settled = settled
			return r, nil
		}
		r = r.nextPass()
		if err := r.runPass(); err != nil {
			return r, err
		}
	}
}

func (r *reconcile) changedNothing() bool {
	return r.result.keepsResources() && isUnchanged(r.Composite, r.result.Composite.Object) &&
		(!r.Claim.IsSet() || isUnchanged(r.Claim, r.result.Claim))
}

// These tell of what a pass puts right or leaves behind, so a later one would not find it again.
var lastingDiagnostics = []fault.Code{fault.UnknownField, fault.ManagedFieldsMissing, fault.SchemaMissing, fault.ObservedIgnored}

// nextPass returns the pass that starts from this one's objects.
func (r *reconcile) nextPass() *reconcile {
	request := r.Request
	request.Claim = r.result.Claim
	request.Composite = r.result.Composite.Object
	request.Observed = r.result.appendObjects(slices.Clone(r.current.ignored))
	next := r.composition.newPass(r.budget, request, r.sent, newObservedTree(&request))
	for _, diagnostic := range r.trace.Diagnostics.All() {
		if slices.Contains(lastingDiagnostics, diagnostic.Code) {
			next.trace.Diagnostics.Add(diagnostic)
		}
	}
	return next
}
