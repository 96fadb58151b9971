package patchtransform

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// SecretReference says where the connection Secret of a v2 XR goes.
type SecretReference struct {
	Patches *engine.Program // from the XR to {name, namespace}

	given document.Value
}

var secretKinds = map[string]engine.StepKind{
	"FromCompositeFieldPath": engine.Copy(trace.Source, trace.Target),
	// The function never skips a Combine that names the Secret.
	"CombineFromComposite": engine.AlwaysRequired(engine.Combine(trace.Source, trace.Target)),
}

func compileSecretReference(steps *engine.Compiler, spec document.Value, pointer string) SecretReference {
	return SecretReference{given: spec, Patches: steps.ProgramOf(secretKinds, spec.Get("patches"), pointer+"/patches")}
}

// composeSecret adds the Secret that holds the connection details of a v2 XR, which cannot hold them itself.
func (r *run) composeSecret(reference *SecretReference) error {
	if r.details.Peek().Len() == 0 || !r.IsCrossplaneV2(r.request) {
		return nil
	}
	xr := r.request.Observed.Composite.Object
	name := object.Name(xr) + "-connection-secret"
	metadata, err := r.secretMetadata(reference, name)
	if err != nil {
		return fault.About("the connection Secret", err)
	}
	secret := document.NewObject(
		document.TextField("apiVersion", "v1"),
		document.TextField("kind", "Secret"),
		document.Field("metadata", metadata),
		document.TextField("type", "connection.crossplane.io/v1alpha1"),
		document.Field("data", r.details.Value()),
	)
	r.response.Set(pipeline.Resource{Name: name, Object: secret, Ready: pipeline.ReadyTrue, Provenance: pipeline.Origin{Pointer: r.specs.pointer}})
	return r.Budget.Work(secret.Size())
}

func (r *run) secretMetadata(reference *SecretReference, resourceName string) (document.Value, error) {
	unpatched := reference.unpatched(r.request.Observed.Composite.Object)
	target := engine.NewDocument(unpatched)
	scope := r.scope(resourceName, nil, target)
	for _, step := range reference.Patches.Steps {
		// The function passes over an Optional patch whatever is wrong with it.
		err := r.patches.Execute(&engine.Program{Steps: []*engine.Step{step}}, scope)
		if err != nil && (!fault.IsStepFailure(err) || step.FieldPatch().Required) {
			return document.Value{}, err
		}
	}
	metadata := target.Value()
	for _, field := range []string{"name", "namespace"} {
		if metadata.Get(field).Kind() != document.String { // the function passes over such a value
			metadata = metadata.With(field, unpatched.Get(field))
		}
	}
	return object.NameAndNamespace(metadata), nil
}

func (r *SecretReference) unpatched(composite document.Value) document.Value {
	if own := composite.Dig("spec", "writeConnectionSecretToRef"); own.Kind() == document.Object {
		return object.NameAndNamespace(own)
	}
	if given := object.NameAndNamespace(r.given); given.Len() > 0 {
		return given
	}
	return document.NewObject(document.TextField("name", object.Name(composite)+"-connection"),
		document.TextField("namespace", object.Namespace(composite)))
}
