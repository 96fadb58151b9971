package crd

import (
	"errors"
	"strconv"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

// Kubernetes' errors each spell out their path.
const maxStructuralPath = 2048

// dialect reads a schema as the API server does: there are no references, and undeclared keys are dropped.
type dialect struct{}

func (dialect) Vet(at document.Path, schema document.Value) error {
	if schema.Get("$ref").Kind() == document.String {
		return fault.Invalid("/$ref", "a CRD or XRD may not use $ref")
	}
	if printedLength(at) > maxStructuralPath {
		return fault.Invalid("", "the path to this schema is longer than %d bytes", maxStructuralPath)
	}
	return nil
}

func (dialect) Complete(n *openapi.Node) error {
	n.NullEndsCheck = true
	if !n.Keywords.Get("additionalProperties").Exists() {
		n.Closed = n.Keywords.Get("type").Str() == "object" && !n.Is(openapi.PreserveUnknown)
	}
	if n.Is(openapi.EmbeddedResource) {
		n.Required = append(n.Required, "apiVersion", "kind")
	}
	switch n.Keywords.Get(openapi.ListType).Str() {
	case "set":
		n.UniqueItems = true
	case "map":
		n.UniqueKeys = openapi.Strings(n.Keywords.Get(openapi.ListMapKeys))
		return vetListMap(n)
	}
	return nil
}

// vetListMap makes sure that the items of a list map can be told apart.
func vetListMap(list *openapi.Node) error {
	if len(list.UniqueKeys) == 0 || list.Items == nil {
		return fault.Invalid("/"+openapi.ListType, "a list of type map needs items and %s", openapi.ListMapKeys)
	}
	seen := map[string]bool{}
	for i, key := range list.UniqueKeys {
		property := list.Items.Properties[key]
		if property == nil || property.HasType(document.Object) || property.HasType(document.Array) || seen[key] {
			pointer := "/" + openapi.ListMapKeys + "/" + strconv.Itoa(i)
			return fault.Invalid(pointer, "each key must name another scalar property of the items")
		}
		seen[key] = true
	}
	return nil
}

func (dialect) NewValidator(n *openapi.Node) openapi.ScalarValidator {
	props, err := toInternal(n.ScalarSchema())
	if err != nil {
		return openapi.RefuseAll
	}
	validator, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return openapi.RefuseAll
	}
	return func(v document.Value) []string {
		var broken []string
		for _, err := range validator.Validate(document.ToAny(v)).Errors {
			broken = append(broken, brokenKeyword(n, v, err))
		}
		return broken
	}
}

var keywordsByCode = map[int32]string{
	openapierrors.InvalidTypeCode:    "type",
	openapierrors.EnumFailCode:       "enum",
	openapierrors.MultipleOfFailCode: "multipleOf",
}

func brokenKeyword(n *openapi.Node, v document.Value, err error) string {
	keyword := "type" // a number that its format cannot hold comes as a plain error
	if failure, ok := errors.AsType[*openapierrors.Validation](err); ok {
		keyword = keywordsByCode[failure.Code()]
	}
	if keyword == "type" && n.HasType(v.Kind()) && n.Keywords.Get("format").Exists() {
		return "format"
	}
	return keyword
}
