package pipeline

import "github.com/patchbay-dev/patchbay/internal/document"

// EnvironmentType is what functions give to an environment that has no type of its own.
var EnvironmentType = Type{APIVersion: "internal.crossplane.io/v1alpha1", Kind: "Environment"}

// WithEnvironment returns a context that holds an environment, which gets EnvironmentType if it has no type.
func WithEnvironment(context, environment document.Value) document.Value {
	environment = TypedEnvironment(environment)
	if context.Len() == 0 && document.Identical(environment, bareEnvironment) {
		return bareContext
	}
	return context.With(EnvironmentKey, environment)
}

// These are what most renders end with, so they are made once.
var (
	bareEnvironment = withType(document.NewObject()).Freeze()
	bareContext     = document.NewObject().With(EnvironmentKey, bareEnvironment).Freeze()
)

// TypedEnvironment gives EnvironmentType to an environment that has no type. What is no object counts as an empty one.
func TypedEnvironment(environment document.Value) document.Value {
	switch {
	case environment.Kind() != document.Object || environment.Len() == 0:
		return bareEnvironment
	case TypeOf(environment) == Type{}:
		return withType(environment)
	default:
		return environment
	}
}

func withType(environment document.Value) document.Value {
	typed := document.NewDraft(environment)
	typed.Set(document.Keys("apiVersion"), document.NewString(EnvironmentType.APIVersion))
	typed.Set(document.Keys("kind"), document.NewString(EnvironmentType.Kind))
	return typed.Value()
}
