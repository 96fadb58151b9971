package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const maxPasses = 10

// Request is the state of a cluster, and how far to reconcile it. Faults point at its fields as /v1/render names them.
type Request struct {
	Composite, Claim  document.Value // at least one of them
	Observed          []document.Value
	ConnectionDetails document.Value // {resource name: {key: base64}}
	Environment       document.Value
	Schemas

	Trace   trace.Options
	Objects bool // go on from the desired state to what the cluster would hold
	Settle  bool
}

// Schemas is what is known of the kinds in a Composition.
type Schemas struct {
	Definition  *schema.Schema // the XRD, or nil
	DefinedKind string         // its spec.names.kind
	// FindCRD returns the definition of a composed resource's kind, or nil.
	FindCRD func(apiVersion, kind string) *schema.Schema
}

// Render reconciles once, or until nothing changes. With an error, the result holds only the trace, if there is one.
func (c *Composition) Render(budget *limit.Budget, request Request) (*Result, error) {
	sent, err := newObservedSet(request.Observed)
	if err = cmp.Or(request.check(), err); err != nil {
		return &Result{}, err
	}
	r := c.newReconcile(budget, request, sent)
	if err = r.once(); request.Settle && err == nil {
		r, err = r.settle()
	}
	if err != nil {
		return &Result{Trace: r.run.Trace()}, err
	}
	r.result.compareWith(sent, request.Objects)
	if !request.Objects {
		r.result.dropObjects()
	}
	return &r.result, nil
}

func (r *Request) check() error {
	var faults fault.List
	switch {
	case r.Claim.IsSet() && r.Definition == nil:
		faults.Add(fault.Invalid("/definition", "definition is required with a claim, since it says what XR the claim stands for"))
	case !r.Claim.IsSet() && !r.Composite.IsSet():
		faults.Add(fault.Invalid("/composite", "composite is required when there is no claim"))
	}
	faults.AddUnder("/claim", checkTyped(r.Claim))
	faults.AddUnder("/composite", checkTyped(r.Composite))
	faults.Add(checkConnectionDetails(r.ConnectionDetails))
	return faults.Err()
}

func checkTyped(obj document.Value) error {
	switch apiVersion, kind := object.TypeOf(obj); {
	case obj.IsSet() && (apiVersion == "" || kind == ""):
		return fault.Invalid("", "a Kubernetes object must have an apiVersion and a kind")
	case obj.Get("metadata").IsSet() && obj.Get("metadata").Kind() != document.Object:
		return fault.Invalid("/metadata", "metadata must be an object, not %s", obj.Get("metadata").Kind())
	default:
		return nil
	}
}

// reconcile is one pass.
type reconcile struct {
	Request
	composition *Composition
	budget      *limit.Budget
	run         *engine.Run
	observed    observedSet
	repeated    bool // what is observed came from the pass before
	merger      apply.Merger

	claim, composite document.Value // as the pipeline finds them
	crossplaneV2     bool           // the XR is of Crossplane 2, and keeps Crossplane's fields under spec.crossplane
	result           Result
}

func (c *Composition) newReconcile(budget *limit.Budget, request Request, observed observedSet) *reconcile {
	r := &reconcile{Request: request, composition: c, budget: budget, observed: observed, run: engine.NewRun(budget, trace.New(request.Trace, budget.Limits, c.patches))}
	r.merger = func(obj document.Value) *apply.Custom { return r.FindCRD(object.TypeOf(obj)).Custom(obj) }
	r.result.Trace = r.run.Trace()
	return r
}

func (r *reconcile) once() error {
	if err := r.prepareComposite(); err != nil {
		return err
	}
	if err := r.runPipeline(r.composition.Pipeline); err != nil {
		return err
	}
	if r.Objects || r.Settle {
		if err := r.applyAll(); err != nil {
			return err
		}
	}
	r.result.Composite.Ready = allReady(r.result.Resources)
	return nil
}

// applyAll does Crossplane's part of a reconcile: it stores the resources, and carries the status back.
func (r *reconcile) applyAll() (err error) {
	owner := newOwner(r.composite)
	for _, resource := range r.result.Resources {
		if err := r.applyResource(resource, owner); err != nil {
			return fault.About(fmt.Sprintf("resource %.80q", resource.Name), fault.Under(resource.pointer, err))
		}
	}
	if r.result.Composite.Object, err = r.updateComposite(); err != nil {
		return err
	}
	if r.claim.Exists() {
		r.result.Claim = withCompositeStatus(r.claim, r.result.Composite.Object)
	}
	return nil
}

// settle follows a pass with others until one changes nothing, and returns the last.
func (r *reconcile) settle() (*reconcile, error) {
	for passes := 1; ; passes++ {
		if settled := r.changedNothing(); settled || passes == maxPasses {
			r.result.Passes, r.result.Settled = passes, settled
			return r, nil
		}
		next, err := r.next()
		if err != nil {
			return r, err
		}
		r = next
		if err := r.once(); err != nil {
			return r, err
		}
	}
}

func (r *reconcile) changedNothing() bool {
	kept := 0
	for _, resource := range r.result.Resources {
		if !unchanged(r.observed.get(resource.Name), resource.Object) {
			return false
		}
		if resource.Object.Exists() {
			kept++
		}
	}
	return kept == len(r.observed.names) && unchanged(r.Composite, r.result.Composite.Object) &&
		(!r.Claim.IsSet() || unchanged(r.Claim, r.result.Claim))
}

// These warn of what a pass puts right, so a later one would not find it again.
var lastingWarnings = []fault.Code{fault.UnknownField, fault.ManagedFieldsMissing, fault.SchemaMissing}

// next returns the pass that starts from this one's objects.
func (r *reconcile) next() (*reconcile, error) {
	request := r.Request
	request.Claim, request.Composite, request.Observed = r.result.Claim, r.result.Composite.Object, nil
	for _, resource := range r.result.Resources {
		if resource.Object.Exists() {
			request.Observed = append(request.Observed, resource.Object)
		}
	}
	observed, err := newObservedSet(request.Observed)
	next := r.composition.newReconcile(r.budget, request, observed)
	next.repeated = true
	for _, warning := range r.run.Trace().Diagnostics.All() {
		if slices.Contains(lastingWarnings, warning.Code) {
			next.run.Trace().Diagnostics.Add(warning)
		}
	}
	return next, err
}
