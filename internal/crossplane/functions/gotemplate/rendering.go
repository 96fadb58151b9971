package gotemplate

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	readyAnnotation = "gotemplating.fn.crossplane.io/ready"
	ttlAnnotation   = "gotemplating.fn.crossplane.io/ttl"
	metaAPIVersion  = "meta.gotemplating.fn.crossplane.io/v1alpha1"
)

var (
	namePath  = annotationPath(runner.NameAnnotation)
	readyPath = annotationPath(readyAnnotation)
)

// rendering turns the output of one run into a response.
type rendering struct {
	program  *program
	call     *pipeline.Call
	budget   *limit.Budget
	output   *runner.Output
	request  *pipeline.Request
	response *pipeline.Response

	manifests []*manifest
	byName    map[string]*manifest // the last of each composed resource
	setsReady bool                 // of the XR
	withheld  withheld
}

func (r *rendering) takeOutput() error {
	if err := r.readManifests(); err != nil {
		return err
	}
	composite := &r.response.Composite
	composite.Object = composite.Object.Or(document.NewObject())
	composite.Ready = pipeline.ReadyUnspecified
	r.byName = make(map[string]*manifest, len(r.manifests))
	for _, m := range r.manifests {
		if err := r.take(m); err != nil {
			return err
		}
	}
	if r.request.Desired.Composite.Ready != pipeline.ReadyUnspecified && !r.setsReady {
		r.report(0, fault.Warning(fault.FunctionDefect, "",
			"function-go-templating forgets whether an earlier step marked the XR ready; mark it in this step or a later one"))
	}
	r.takeTTL()
	r.copyToContext(r.request.ExtraResources)
	r.copyToContext(r.request.Resources)
	return r.explain()
}

func (r *rendering) take(m *manifest) error {
	if err := r.budget.Work(len(m.text)); err != nil {
		return err
	}
	m.warnOfMissingSeparator()
	kind := pipeline.TypeOf(m.object)
	if kind.APIVersion == metaAPIVersion {
		return m.takeMeta(kind.Kind)
	}
	annotations := m.object.At(annotationsPath)
	ready, err := m.readiness(annotations.Get(readyAnnotation))
	if err != nil {
		return err
	}
	name := annotations.Get(runner.NameAnnotation)
	if name.Exists() {
		if earlier := r.byName[name.Str()]; earlier != nil {
			m.warnOfSameName(earlier)
		}
		r.byName[name.Str()] = m
		object := document.NewDraft(m.object)
		object.Remove(namePath)
		object.Remove(readyPath)
		r.response.Set(pipeline.Resource{
			Name: name.Str(), HasSecretName: name.IsSecret(), Object: object.Value(),
			Ready: ready, IsUnjudged: !r.program.judgesReadiness, Provenance: m,
		})
		return nil
	}
	if kind != pipeline.TypeOf(r.request.Observed.Composite.Object) {
		return m.fail(annotationsPath, "the resource needs a name; add {{ setResourceNameAnnotation \"NAME\" }} to its metadata.annotations")
	}
	if annotations.Get(readyAnnotation).Exists() {
		r.response.Composite.Ready = ready
		r.setsReady = true
	}
	m.warnOfIgnoredFields()
	return m.takeStatus()
}

func (m *manifest) readiness(annotation document.Value) (pipeline.Readiness, error) {
	switch {
	case !annotation.Exists(), annotation.Str() == "Unspecified", annotation.Str() == "Unknown":
		return pipeline.ReadyUnspecified, nil
	case annotation.Str() == "True":
		return pipeline.ReadyTrue, nil
	case annotation.Str() == "False":
		return pipeline.ReadyFalse, nil
	default:
		return 0, m.fail(readyPath, `the annotation %s must be "True", "False", "Unknown" or "Unspecified"`, readyAnnotation)
	}
}

// takeStatus merges the status of a document that is the XR. Nothing else in it counts.
func (m *manifest) takeStatus() error {
	composite := &m.response.Composite
	before := composite.Object.Get("status")
	status := m.object.Get("status")
	switch {
	case before.IsSet() && before.Kind() != document.Object:
		return m.fail(nil, "an earlier step made the status of the XR %s, so nothing can be merged into it", before.Kind())
	case status.IsSet() && status.Kind() != document.Object:
		return m.fail(document.Keys("status"), "the status of the XR must be an object, and is %s", status.Kind())
	case !status.IsSet() && (before.IsSet() || before.Kind() == status.Kind()):
		return nil
	case !status.IsSet():
		status = document.NewObject()
	}
	if err := m.budget.Work(before.Size()); err != nil {
		return err
	}
	composite.Object = composite.Object.With("status", pipeline.Merge(before, status))
	composite.Provenance = statusOrigins{manifest: m, earlier: composite.Provenance}
	m.isStatus = true
	return nil
}

func (r *rendering) takeTTL() {
	annotation := r.request.Observed.Composite.Object.At(annotationPath(ttlAnnotation))
	if annotation.Kind() != document.String {
		return
	}
	var err error
	r.response.TTL, err = time.ParseDuration(annotation.Str())
	if err != nil {
		r.report(0, fault.Warning(fault.FunctionDefect, "",
			"the XR's annotation %s is not a duration such as 90s, which function-go-templating takes for a ttl of 0", ttlAnnotation))
	}
}

// copyToContext hands the resources that the step was given on to later steps.
func (r *rendering) copyToContext(resources map[string][]document.Value) {
	if len(resources) == 0 {
		return
	}
	merged := document.NewDraft(document.NewObject())
	if earlier := r.visibleContext().Get(pipeline.ExtraResourcesKey); earlier.Kind() == document.Object {
		merged = document.NewDraft(earlier)
	}
	for key, items := range objectOf(resources, itemsData).Members() {
		merged.Set(document.Keys(key), items)
	}
	r.response.Context = r.response.Context.With(pipeline.ExtraResourcesKey, merged.Value())
}

// visibleContext is the context that the real function merges into. It sees its own writes only because its
// response shares the request's context, and so not at all if the request had none.
func (r *rendering) visibleContext() document.Value {
	if !r.request.Context.Exists() {
		return document.Value{}
	}
	return r.response.Context
}
