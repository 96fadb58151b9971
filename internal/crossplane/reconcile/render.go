package reconcile

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/provider"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Render reconciles once, or until nothing changes. With an error, the result holds only the trace, what the
// functions had to say and the earlier passes, if it got that far.
func (c *Composition) Render(budget *limit.Budget, request Request) (*Result, error) {
	if err := cmp.Or(c.Unsupported, request.check()); err != nil {
		return &Result{}, err
	}
	if len(request.Nested) > 0 {
		request.Schemas = request.withOwnDefinition()
	}
	request.markSecrets()
	request.Settle = request.Settle || request.Simulate
	sent := newObservedTree(&request)
	r := c.newPass(budget, request, sent, sent)
	if request.InStandIn {
		r.standIn = &StandIn{}
	}
	if request.Simulate {
		r.simulation = &simulation{provider: provider.New(budget), first: r}
	}
	err := r.runPass()
	if request.Settle && err == nil {
		r, err = r.settle()
	}
	result := &Result{Trace: r.trace, Results: r.results}
	if err == nil {
		if err = r.conclude(); err == nil {
			result = &r.result
		}
	}
	if r.simulation == nil {
		return result, err
	}
	for _, earlier := range r.simulation.earlier {
		err = cmp.Or(err, earlier.conclude())
		result.Earlier = append(result.Earlier, &earlier.result)
	}
	return result, err
}

// conclude makes the result of a pass one that a caller can read.
func (r *reconcile) conclude() error {
	r.result.Trace = r.trace
	r.result.Results = r.results
	r.result.StandIn = r.standIn
	return r.finish(&r.result)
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
	// applied holds what was sent for each object that was stored without remark, if the render is to settle.
	applied, appliedBefore map[identity]document.Value
	standIn                *StandIn    // nil in a cluster
	simulation             *simulation // nil unless the provider is played
	failedOnMadeUp         bool        // the pass failed, and might not have with a real provider
}

// isRepeated reports whether what is observed came from the pass before.
func (p *pass) isRepeated() bool { return p.current != p.sent }

// reconcile is one reconcile of one XR.
type reconcile struct {
	*pass
	Schemas     // of this XR; for a nested one they differ from those of the Request
	composition *Composition
	depth       int      // 0 for the XR of the request
	nestedIn    []string // the names of the resources that lead to this XR

	claim, composite document.Value // as the pipeline finds them
	crossplaneV2     bool           // the XR is of Crossplane 2, and keeps Crossplane's fields under spec.crossplane
	isNamed          bool           // the caller gave the XR its name, or its parent did
	givenUID         string         // the uid that the caller gave to the XR, or ""
	observed         observedSet
	desiredXR        pipeline.Resource
	abandonedAt      *Resource // the one whose refusal ends the reconcile, or nil
	excusedStatus    bool      // the XRD refuses a made-up value in the status
	result           Result
}

func (c *Composition) newPass(budget *limit.Budget, request Request, sent, current *observedTree) *reconcile {
	required := cmp.Or(request.Required, &Required{})
	p := &pass{
		Request:     request,
		budget:      budget,
		trace:       trace.New(request.Trace, budget.Limits, c.expectedEntries),
		sent:        sent,
		current:     current,
		cluster:     required.cluster.With([]document.Value{request.Composite}, request.Observed),
		credentials: pipeline.NewCluster(request.Credentials),
		hasSecrets:  slices.ContainsFunc(request.Observed, isSecret) || required.hasSecrets,
	}
	if request.Settle {
		p.applied = map[identity]document.Value{}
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
	r.judgeReadiness()
	if r.needsObjects() {
		r.result.Composite.Unchecked = r.Definition == nil
		r.result.Composite.Object, err = r.updateComposite()
	}
	if r.isInStandIn() {
		r.result.Composite.Object = r.leftInStandIn()
	} else if err != nil {
		r.result.Composite.Object = r.composite
	}
	return r.warnInsteadInStandIn(err)
}

func (p *pass) needsObjects() bool { return p.Objects || p.Settle }
