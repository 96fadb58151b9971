package patchtransform

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// run is one call of the function.
type run struct {
	*pipeline.Call
	request  *pipeline.Request
	response *pipeline.Response
	patches  *engine.Run
	specs    patchSpecs
	classic  bool

	observedXR  *engine.Document
	desiredXR   *engine.Document
	environment *engine.Document
	secrets     [trace.Environment + 1]*secret.Places
	details     document.Draft
	resources   []composed // by the slots of their templates
}

// Run patches the environment, and then makes the resource of each template.
func (f *Function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	r := f.newRun(call, request)
	r.response.Diagnostics = slices.Concat(f.Lapses, f.Portability())
	first := len(call.Trace.Entries)
	defer func() { trace.MarkSources(call.Trace.Entries[first:]) }() // a value may have come by the environment
	if err := r.patches.Execute(f.Environment, r.scope("", nil, nil)); err != nil {
		return nil, fault.About("the environment", err)
	}
	for _, t := range f.Templates {
		if err := r.compose(t); err != nil {
			return nil, fault.About(fmt.Sprintf("resource %.80q", t.Name), err)
		}
	}
	r.setResources()
	if err := r.composeSecret(&f.Secret); err != nil {
		return nil, err
	}
	entries := call.Trace.Entries[first:]
	r.setComposite(entries)
	r.response.Context = pipeline.WithEnvironment(request.Context, r.patchedEnvironment())
	return r.response, nil
}

// patchedEnvironment leaves out a type that was only lent to the patches, so that it is given again after their fields.
func (r *run) patchedEnvironment() document.Value {
	patched := r.environment.Value()
	given := r.request.Context.Get(pipeline.EnvironmentKey)
	if patched.Len() > 2 && pipeline.TypeOf(given) == (pipeline.Type{}) && pipeline.TypeOf(patched) == pipeline.EnvironmentType {
		return patched.Without("apiVersion", "kind")
	}
	return patched
}

func (f *Function) newRun(call *pipeline.Call, request *pipeline.Request) *run {
	observed := request.Observed.Composite.Object
	desired := request.Desired.Composite
	identity := object.Only(observed, "apiVersion", "kind")
	environment := pipeline.TypedEnvironment(request.Context.Get(pipeline.EnvironmentKey))
	return &run{
		Call:        call,
		request:     request,
		response:    pipeline.NewResponse(request),
		patches:     engine.NewRun(call.Budget, call.Trace),
		observedXR:  engine.NewDocument(observed),
		desiredXR:   engine.NewDocument(pipeline.Merge(desired.Object, identity)),
		environment: engine.NewDocument(environment),
		secrets:     [...]*secret.Places{trace.Source: call.Secrets.For(observed), trace.Environment: call.Secrets.For(document.Value{})},
		details:     document.NewDraft(desired.ConnectionDetails),
		resources:   make([]composed, f.names),
		specs:       f.specs,
		classic:     f.classic,
	}
}

// scope lets patches read observed state and write desired state.
func (r *run) scope(resource string, observed, desired *engine.Document) engine.Scope {
	return engine.Scope{
		Read:              engine.Documents{trace.Source: r.observedXR, trace.Target: observed, trace.Environment: r.environment},
		Write:             engine.Documents{trace.Source: r.desiredXR, trace.Target: desired, trace.Environment: r.environment},
		Secrets:           r.secrets,
		Resource:          resource,
		PipelineStep:      r.Step,
		RequiredOnlyWarns: observed != nil,
		InComposition:     true,
		Merger:            r.Merger,
		SourceWrites:      r.CompositeWrites,
		SourceMayHave:     r.CompositeMayHave,
		AfterPatch:        r.noteCorrection,
	}
}

func (r *run) setResources() {
	r.response.Changed = make([]pipeline.Resource, 0, len(r.resources)+1)
	for i := range r.resources {
		resource := &r.resources[i]
		if resource.draft != nil {
			resource.Object = resource.draft.Value()
		}
		r.response.Set(resource.Resource)
	}
}

// setComposite forgets what earlier steps said of the XR's readiness, as the real function does.
func (r *run) setComposite(entries []trace.Entry) {
	xr := &r.response.Composite
	xr.Object = r.desiredXR.Value()
	xr.ConnectionDetails = r.details.Value()
	xr.Provenance = &patchOrigins{role: trace.Source, entries: entries, earlier: xr.Provenance}
	xr.Ready = pipeline.ReadyUnspecified
	for i := range entries {
		if entries[i].Status == trace.Blocked {
			xr.Ready = pipeline.ReadyFalse
		}
	}
}
