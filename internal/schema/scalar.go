package schema

import (
	"errors"

	"github.com/getkin/kin-openapi/openapi3"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// scalarJudge returns the keywords that a scalar breaks. This is where the two kinds of schema differ,
// in their formats and in what counts as an integer, so each is left to its own library.
type scalarJudge func(v document.Value) (broken []string)

// scalarKeywords are what a judge is given beside the type. The pattern is not among them,
// because both libraries keep every pattern that they meet for ever.
var scalarKeywords = []string{
	"enum", "format", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
}

func scalarPart(n *node) document.Value {
	return overlay(only(n.keywords, "type", "nullable", intOrString), only(n.keywords, scalarKeywords...))
}

// unjudgeable stands in for a library that cannot read keywords which we have vetted.
func unjudgeable(document.Value) []string { return []string{""} }

// openAPIJudge asks kin-openapi.
func openAPIJudge(n *node) scalarJudge {
	var schema openapi3.Schema
	if err := schema.UnmarshalJSON(document.AppendJSON(nil, scalarPart(n))); err != nil {
		return unjudgeable
	}
	if schema.Type == nil && n.is(intOrString) {
		schema.Type = &openapi3.Types{openapi3.TypeInteger, openapi3.TypeString}
	}
	// OpenAPI 3.0.3 lets null through where there is no type. kin-openapi does not.
	schema.Nullable = schema.Nullable || schema.Type == nil && schema.Enum == nil
	return func(v document.Value) []string {
		return openAPIKeywords(schema.VisitJSON(document.ToAny(v), openapi3.MultiErrors()))
	}
}

func openAPIKeywords(err error) (broken []string) {
	if several, ok := errors.AsType[openapi3.MultiError](err); ok {
		for _, each := range several {
			broken = append(broken, openAPIKeywords(each)...)
		}
		return broken
	}
	if one, ok := errors.AsType[*openapi3.SchemaError](err); ok {
		return []string{one.SchemaField}
	}
	if err != nil {
		return []string{""}
	}
	return nil
}

// kubernetesJudge asks the API server's validator.
func kubernetesJudge(n *node) scalarJudge {
	props, err := toInternal(scalarPart(n))
	if err != nil {
		return unjudgeable
	}
	validator, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return unjudgeable
	}
	return func(v document.Value) (broken []string) {
		for _, err := range validator.Validate(document.ToAny(v)).Errors {
			broken = append(broken, kubernetesKeyword(n, v, err))
		}
		return broken
	}
}

var kubernetesKeywords = map[int32]string{
	openapierrors.InvalidTypeCode: "type", openapierrors.EnumFailCode: "enum", openapierrors.MultipleOfFailCode: "multipleOf",
	openapierrors.MinFailCode: "minimum", openapierrors.MaxFailCode: "maximum",
	openapierrors.TooShortFailCode: "minLength", openapierrors.TooLongFailCode: "maxLength",
}

func kubernetesKeyword(n *node, v document.Value, err error) string {
	keyword := "type" // a number that its format cannot hold comes as a plain error
	if failure, ok := errors.AsType[*openapierrors.Validation](err); ok {
		keyword = kubernetesKeywords[failure.Code()]
	}
	if keyword == "type" && n.hasType(v.Kind()) && n.keywords.Get("format").Exists() {
		return "format"
	}
	return keyword
}
