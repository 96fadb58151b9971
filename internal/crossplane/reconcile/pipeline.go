package reconcile

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// runPipeline does the functions' part of a reconcile, which ends with the desired state.
func (r *reconcile) runPipeline() error {
	observed, err := r.observedState()
	if err != nil {
		return err
	}
	context := r.firstContext()
	environment := context.Get(pipeline.EnvironmentKey)
	call := pipeline.Call{
		Budget:           r.budget,
		Trace:            r.trace,
		Secrets:          r.Secrets,
		Seed:             r.seed(),
		Now:              r.Now,
		FailedReads:      r.failedReads(),
		WithOrigins:      r.WithOrigins,
		Merger:           apply.Merger(r.customOf),
		CrossplaneV2:     r.crossplaneV2,
		CompositeShape:   r.Definition.Shape(object.TypeOf(r.composite)),
		CompositeMayHave: r.mayHave,
		CompositeWrites:  &engine.Writes{},
		ClusterUnknown:   r.Required == nil,
		EnvironmentGiven: environment.IsSet(),
	}
	first := len(r.trace.Entries)
	output, err := pipeline.Run(call, r.composition.Pipeline, pipeline.Input{
		Observed:    observed,
		Context:     context,
		Cluster:     r.cluster,
		Credentials: r.credentials,
		Schema:      r.requiredSchema,
	})
	for i := first; r.depth > 0 && i < len(r.trace.Entries); i++ {
		r.trace.Entries[i].NestedIn = r.nestedIn
	}
	r.results = append(r.results, output.Results...)
	if err != nil {
		r.failedOnMadeUp = r.pipelineFailedOnMadeUp(err, call.FailedReads)
		return err
	}
	r.takeDesired(&output.Desired, observed)
	r.result.Conditions = output.Conditions
	r.result.Context = orEmpty(output.Context)
	r.result.Environment = environmentOf(output.Context, environment)
	return r.warnOfWrites(call.CompositeWrites)
}

func (r *reconcile) requiredSchema(t pipeline.Type) document.Value {
	if r.RequiredSchema == nil {
		return r.openAPI(t)
	}
	return r.RequiredSchema(t).Or(r.openAPI(t))
}

func (r *reconcile) customOf(obj document.Value) *apply.Custom {
	return r.FindCRD(object.TypeOf(obj)).Custom(obj)
}

// seed differs for each nested XR, or two of one kind would get the same random values.
func (r *reconcile) seed() string {
	if r.Seed == "" || r.depth == 0 {
		return r.Seed
	}
	return r.Seed + "/" + seedOf(r.composite)
}

func (r *reconcile) observedState() (*pipeline.State, error) {
	state := pipeline.NewState(len(r.observed.names))
	state.Composite = pipeline.Resource{Object: r.composite, ConnectionDetails: r.secretDataOf(r.composite)}
	for _, name := range r.observed.names {
		resource := pipeline.Resource{Name: name, Object: r.observed.get(name)}
		if r.depth == 0 {
			resource.ConnectionDetails = r.ConnectionDetails.Get(name)
		}
		if !resource.ConnectionDetails.IsSet() {
			resource.ConnectionDetails = r.secretDataOf(resource.Object)
		}
		if r.isRepeated() {
			var err error
			if resource, err = r.asReported(resource); err != nil {
				return nil, err
			}
		}
		state.Set(resource)
	}
	return state, nil
}

func isSecret(obj document.Value) bool { return object.Kind(obj) == "Secret" }

// secretDataOf returns the data of the Secret that an object writes its connection details to, or Absent.
func (r *reconcile) secretDataOf(obj document.Value) document.Value {
	if !r.hasSecrets {
		return document.Value{} // which spares the usual render from opening each resource's spec
	}
	reference := obj.At(secretReferencePath)
	if !reference.IsSet() {
		return document.Value{}
	}
	namespace := cmp.Or(object.Namespace(obj), reference.Get("namespace").Str())
	data := r.cluster.Get(pipeline.SecretNamed(namespace, reference.Get("name").Str())).Get("data")
	if data.Kind() != document.Object {
		return document.Value{}
	}
	return data
}

func (r *reconcile) takeDesired(desired, observed *pipeline.State) {
	r.desiredXR = desired.Composite
	r.result.Composite = Composite{
		Desired:           desired.Composite.Object,
		ConnectionDetails: r.published(orEmpty(desired.Composite.ConnectionDetails)),
		provenance:        desired.Composite.Provenance,
	}
	if !r.result.Composite.Desired.Exists() {
		r.result.Composite.Desired = object.Only(r.composite, "apiVersion", "kind")
	}

	resources := make([]Resource, len(desired.Mentioned()))
	r.result.Resources = make([]*Resource, len(resources))
	for i, given := range desired.Mentioned() {
		resources[i] = Resource{Name: given.Name, Status: Skipped}
		resource := &resources[i]
		if given.Object.Exists() {
			resource.Status = Rendered
			resource.Desired = given.Object
			resource.Ready = given.Ready == pipeline.ReadyTrue
			resource.readiness = given.Ready
			resource.Reported = observed.Get(given.Name).Object
			resource.provenance = given.Provenance
		} else if given.WaitingFor != nil {
			resource.Status = Blocked
			resource.WaitingFor = given.WaitingFor
		}
		r.result.Resources[i] = resource
	}
}

// published keeps the connection details that the XRD lets into the XR's Secret.
func (r *reconcile) published(details document.Value) document.Value {
	kind := kindOf(r.Definition, r.composite)
	if kind == nil || len(kind.ConnectionSecretKeys) == 0 || r.crossplaneV2 {
		return details
	}
	return object.Filter(details, func(key string) bool { return kind.ConnectionSecretKeys[key] })
}

// environmentOf returns the environment in a context, without the type that functions give to one that has none.
func environmentOf(context, sent document.Value) document.Value {
	environment := context.Get(pipeline.EnvironmentKey)
	if environment.Kind() != document.Object {
		return document.NewObject()
	}
	if pipeline.TypeOf(environment) == pipeline.EnvironmentType && pipeline.TypeOf(sent) != pipeline.EnvironmentType {
		return environment.Without("apiVersion", "kind")
	}
	return environment
}
