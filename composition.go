package patchbay

import (
	"context"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// CompositionConfig is what a Composition is compiled from. Only Composition is required.
type CompositionConfig struct {
	Composition Input
	// Definition is the XRD, for its defaults and its schema. A claim needs it.
	Definition Input
	// CRDs are those of the composed resources.
	CRDs []Input
	// Functions are Function objects, which say what package each step calls. Only the built-in functions can run.
	Functions []Input
	// Compositions and Definitions are for the composed resources that are XRs, which are then rendered in turn.
	Compositions, Definitions []Input
	Limits                    Limits
}

// Composition is a compiled Crossplane Composition. It is safe for concurrent use.
type Composition struct {
	service *service.Service
	request service.RenderRequest // all but the state of the cluster
}

// CompileComposition checks and compiles a Composition and its schemas. Its error lists every fault.
func CompileComposition(ctx context.Context, config CompositionConfig) (*Composition, error) {
	c := &Composition{service: newService(config.Limits)}
	inputs := inputReader{limits: c.service.Limits()}
	c.request = service.RenderRequest{
		Composition:  inputs.one("/composition", config.Composition).Freeze(),
		Definition:   inputs.one("/definition", config.Definition).Freeze(),
		CRDs:         frozen(inputs.all("/crds", config.CRDs)),
		Functions:    frozen(inputs.all("/functions", config.Functions)),
		Compositions: frozen(inputs.all("/compositions", config.Compositions)),
		Definitions:  frozen(inputs.all("/definitions", config.Definitions)),
	}
	err := inputs.err(ctx)
	if err == nil {
		err = c.service.CheckRender(ctx, c.request, service.Options{})
	}
	// A Composition that calls an outside function can still be linted. Render refuses it.
	if err != nil && fault.From(err).Code != fault.UnsupportedFunction {
		return nil, newError(ctx, err)
	}
	return c, nil
}

// RenderRequest is the state of a cluster. It needs a Composite or a Claim.
type RenderRequest struct {
	Composite, Claim Input
	// Observed are the composed resources as they are now.
	Observed []Input
	// RequiredResources are what else the cluster holds, such as EnvironmentConfigs and connection Secrets.
	RequiredResources []Input
	// Credentials are the Secrets that steps name.
	Credentials []Input
	// Context is the pipeline's first context.
	Context Input
	// Seed and Now make a template's random values and its clock repeat. If they are zero, both are real.
	Seed string
	Now  time.Time
	// Settle reconciles again until nothing changes, 10 times at most.
	Settle bool
	// Simulate settles too, and plays the provider: each resource comes back ready, with a made-up status.
	Simulate bool
	// Strict lets any warning fail the call.
	Strict bool
	// Explain fills in the trace.
	Explain bool
	// ShowSecrets lets the trace and messages hold the values of secrets.
	ShowSecrets bool
}

// RenderResult is the outcome of Render.
type RenderResult struct {
	// Composite and Claim are as the cluster would hold them. Claim is zero if none was given.
	Composite, Claim Document
	Ready            bool
	WhyNotReady      string
	// ConnectionDetails are the XR's, as {key: base64}.
	ConnectionDetails Document
	Resources         []Resource
	// Context is as the last function left it.
	Context Document
	// Settled reports whether the last reconcile changed nothing. It is false unless the request was to settle.
	Settled bool
	// Diagnostics are the warnings and the notes.
	Diagnostics []Diagnostic
	Trace       []Step
}

// Resource is what becomes of one composed resource.
type Resource struct {
	Name string
	// Status is "rendered", "blocked", "invalid", "skipped" or "deleted".
	Status string
	// Action is what a cluster would do: "create", "update", "delete" or "none".
	Action string
	Ready  bool
	// Desired is what the functions return, and Object what the cluster would hold. Either may be zero.
	Desired, Object Document
	// Errors say why a cluster would refuse an invalid resource. They point into the resource.
	Errors []Diagnostic
	// Resources are those of a nested XR.
	Resources []Resource
}

// Render reconciles the Composition. A resource that is blocked or invalid is a normal outcome, and no error.
func (c *Composition) Render(ctx context.Context, request RenderRequest) (*RenderResult, error) {
	inputs := inputReader{limits: c.service.Limits()}
	call := c.request
	call.Composite = inputs.one("/composite", request.Composite)
	call.Claim = inputs.one("/claim", request.Claim)
	call.Observed = inputs.all("/observed", request.Observed)
	call.RequiredResources = inputs.all("/requiredResources", request.RequiredResources)
	call.Credentials = inputs.all("/credentials", request.Credentials)
	call.Context = inputs.one("/context", request.Context)
	call.Seed = request.Seed
	if !request.Now.IsZero() {
		call.Now = request.Now.Format(time.RFC3339Nano)
	}
	if err := inputs.err(ctx); err != nil {
		return nil, newError(ctx, err)
	}

	options := serviceOptions(request.Strict, request.Explain, request.ShowSecrets)
	options.Settle = request.Settle
	options.Simulate = request.Simulate
	rendered, err := c.service.Render(ctx, call, options)
	if err != nil {
		return nil, newError(ctx, err)
	}
	return &RenderResult{
		Composite:         newDocument(rendered.Composite.Object),
		Claim:             newDocument(rendered.Claim),
		Ready:             rendered.Composite.Ready,
		WhyNotReady:       rendered.Composite.WhyNotReady,
		ConnectionDetails: newDocument(rendered.Composite.ConnectionDetails),
		Resources:         newResources(rendered),
		Context:           newDocument(rendered.Context),
		Settled:           rendered.Settled,
		Diagnostics:       newDiagnostics(rendered.Trace.Diagnostics.All()),
		Trace:             newSteps(rendered.Trace),
	}, nil
}

func newResources(rendered *reconcile.Result) []Resource {
	if rendered == nil {
		return nil
	}
	resources := make([]Resource, len(rendered.Resources))
	for i, r := range rendered.Resources {
		refusal := fault.Error{Code: fault.SchemaViolation, Faults: r.Errors}
		resources[i] = Resource{
			Name:      r.Name,
			Status:    string(r.Status),
			Action:    string(r.Action),
			Ready:     r.Ready,
			Desired:   newDocument(r.Desired),
			Object:    newDocument(r.Object),
			Errors:    newDiagnostics(refusal.Diagnostics()),
			Resources: newResources(r.Children),
		}
	}
	return resources
}

// Lint finds what is wrong with the Composition, from its schemas alone. It fails only at a limit.
func (c *Composition) Lint(ctx context.Context) ([]Diagnostic, error) {
	request := service.LintCompositionRequest{Composition: c.request.Composition, Definition: c.request.Definition, CRDs: c.request.CRDs}
	report, err := c.service.LintComposition(ctx, request, service.Options{})
	if err != nil {
		return nil, newError(ctx, err)
	}
	return newDiagnostics(report.Findings), nil
}
