package reconcile

import (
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

var secretReferencePath = document.Keys("spec", "writeConnectionSecretToRef")

// composeSecret adds the Secret, without its data: details may still come, and every step that follows starts it afresh.
func (p *pipeline) composeSecret(reference *SecretReference) error {
	if !p.crossplaneV2 || p.details.Peek().Len() == 0 {
		return nil
	}
	if p.secret == nil {
		p.secret = p.resource(object.Name(p.composite)+"-connection-secret", "/composite")
	}
	target := engine.NewDocument(reference.unpatched(p.composite))
	scope := p.scope(p.secret.Name, nil, target)
	for _, step := range reference.Patches.Steps {
		// The function passes over an Optional patch whatever is wrong with it.
		err := p.run.Execute(&engine.Program{Steps: []*engine.Step{step}}, scope)
		if err != nil && (!isStepFailure(err) || step.FieldPatch().Required) {
			return fault.About("the connection Secret", err)
		}
	}
	patched := target.Value()
	for _, field := range []string{"name", "namespace"} {
		if patched.Get(field).Kind() != document.String { // the function passes over such a value
			patched = patched.With(field, reference.unpatched(p.composite).Get(field))
		}
	}
	p.secret.render(engine.NewDocument(document.NewObject(
		document.TextField("apiVersion", "v1"), document.TextField("kind", "Secret"),
		document.Field("metadata", nameAndNamespace(patched)), document.TextField("type", "connection.crossplane.io/v1alpha1"),
	)), true)
	return p.budget.Work(len(p.secret.Name))
}

func (r *SecretReference) unpatched(composite document.Value) document.Value {
	if own := composite.At(secretReferencePath); own.Kind() == document.Object {
		return nameAndNamespace(own)
	}
	if given := nameAndNamespace(r.given); given.Len() > 0 {
		return given
	}
	return document.NewObject(document.TextField("name", object.Name(composite)+"-connection"),
		document.TextField("namespace", object.Namespace(composite)))
}

func nameAndNamespace(reference document.Value) document.Value {
	return document.NewObject(document.TextField("name", reference.Get("name").Str()), document.TextField("namespace", reference.Get("namespace").Str()))
}
