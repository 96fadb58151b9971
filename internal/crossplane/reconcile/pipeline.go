package reconcile

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// pipeline is the state that passes from one function to the next.
type pipeline struct {
	*reconcile
	step                  string
	observedXR, desiredXR *engine.Document
	environment           *engine.Document
	details               document.Draft
	resources             []*Resource // in the order of their first mention
	byName                map[string]*Resource
	unjudged              []*Resource // rendered since function-auto-ready last ran
	secret                *Resource
}

// runPipeline does the functions' part of a reconcile, which ends with the desired state.
func (r *reconcile) runPipeline(steps []Step) error {
	p := &pipeline{
		reconcile: r, observedXR: engine.NewDocument(r.composite), desiredXR: engine.NewDocument(only(r.composite, "apiVersion", "kind")),
		environment: engine.NewDocument(orEmpty(r.Environment)), details: document.NewDraft(document.NewObject()),
		byName: make(map[string]*Resource, len(r.observed.names)),
	}
	for _, step := range steps {
		p.step = step.Name
		if err := step.Function.run(p); err != nil {
			return err
		}
	}
	for _, resource := range p.resources {
		if resource.draft != nil {
			resource.Desired = resource.draft.Value()
		}
	}
	if p.secret != nil {
		p.secret.Desired = p.secret.Desired.With("data", p.details.Value())
	}
	r.result.Composite.Desired, r.result.Composite.ConnectionDetails = p.desiredXR.Value(), p.details.Value()
	r.result.Environment, r.result.Resources = p.environment.Value(), p.resources
	r.warnOfIgnoredWrites()
	r.withdrawNearMisses()
	return r.run.WarnOfSharedOverwrites()
}

// scope lets patches read observed state and write desired state.
func (p *pipeline) scope(resource string, observed, desired *engine.Document) engine.Scope {
	return engine.Scope{
		Read:     engine.Documents{trace.Source: p.observedXR, trace.Target: observed, trace.Environment: p.environment},
		Write:    engine.Documents{trace.Source: p.desiredXR, trace.Target: desired, trace.Environment: p.environment},
		Resource: resource, PipelineStep: p.step, RequiredOnlyWarns: observed != nil, Merger: p.merger,
	}
}

// resource returns the resource of a name. A new one counts as skipped until more is known.
func (p *pipeline) resource(name, pointer string) *Resource {
	r, known := p.byName[name]
	if !known {
		r = &Resource{Name: name, Status: Skipped, pointer: pointer}
		p.byName[name], p.resources = r, append(p.resources, r)
	}
	return r
}

func (f *PatchAndTransform) run(p *pipeline) error {
	if err := p.run.Execute(f.Environment, p.scope("", nil, nil)); err != nil {
		return fault.About("the environment", err)
	}
	for _, t := range f.Templates {
		if err := p.compose(t); err != nil {
			return fault.About(fmt.Sprintf("resource %.80q", t.Name), err)
		}
	}
	return p.composeSecret(&f.Secret)
}
