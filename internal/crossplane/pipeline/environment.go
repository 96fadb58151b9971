package pipeline

import "github.com/patchbay-dev/patchbay/internal/document"

// EnvironmentType is what functions give to an environment that has no type of its own.
var EnvironmentType = Type{APIVersion: "internal.crossplane.io/v1alpha1", Kind: "Environment"}

// WithEnvironment returns a context that holds an environment, which gets EnvironmentType if it has no type.
func WithEnvironment(context, environment document.Value) document.Value {
	if context.Len() == 0 && environment.Len() == 0 {
		return bareContext
	}
	return withEnvironment(context, environment)
}

// bareContext is what most renders end with, so it is made once.
var bareContext = withEnvironment(document.NewObject(), document.NewObject()).Freeze()

func withEnvironment(context, environment document.Value) document.Value {
	if TypeOf(environment) == (Type{}) {
		typed := document.NewDraft(environment)
		typed.Set(document.Keys("apiVersion"), document.NewString(EnvironmentType.APIVersion))
		typed.Set(document.Keys("kind"), document.NewString(EnvironmentType.Kind))
		environment = typed.Value()
	}
	return context.With(EnvironmentKey, environment)
}
