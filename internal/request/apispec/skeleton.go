package apispec

import (
	"math"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var typeNames = map[document.Kind]string{document.Array: openapi3.TypeArray, document.Object: openapi3.TypeObject}

// Stand-ins for a value whose inside the schema says nothing about. The validator only reads them.
var (
	anyObject any = map[string]any{}
	anyArray  any = []any{}
)

// skeletonBuilder converts for the validator only as much of a value as the schema speaks of, so that documents
// are never decoded. TestSkeletonAgreesWithFullValidation holds that the verdict is the same.
type skeletonBuilder struct {
	limits  *limit.Limits
	values  int
	refusal error
}

func (s *skeletonBuilder) build(schema *openapi3.Schema, v document.Value) any {
	switch {
	case v.Kind() == document.Float:
		return min(max(v.Float(), -math.MaxFloat64), math.MaxFloat64) // the validator has no word for 1e400
	case !v.IsContainer():
		return document.ToAny(v)
	case v.Kind() == document.Array && looksInside(schema, v) && s.countValues(v):
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = s.build(schema.Items.Value, item)
		}
		return items
	case v.Kind() == document.Array:
		return anyArray
	case looksInside(schema, v) && s.countValues(v):
		members := make(map[string]any, v.Len())
		for key, value := range v.Members() {
			members[key] = s.build(memberSchema(schema, key), value)
		}
		return members
	default:
		return anyObject
	}
}

func (s *skeletonBuilder) countValues(container document.Value) bool {
	s.values += container.Len()
	if s.refusal == nil {
		s.refusal = s.limits.CheckItems(s.values)
	}
	return s.refusal == nil
}

// appendOutline spells the skeleton of a request that brings only documents and compiled parts, as most do.
// It reports false for any other.
func appendOutline(text []byte, schema *openapi3.Schema, request document.Value) ([]byte, bool) {
	for key, member := range request.Members() {
		property := schema.Properties[key]
		if property == nil || !member.IsContainer() || looksInside(property.Value, member) {
			return nil, false
		}
		text = append(text, byte(member.Kind()))
		text = append(text, key...)
	}
	return text, request.Kind() == document.Object
}

func looksInside(schema *openapi3.Schema, container document.Value) bool {
	switch {
	case schema == nil:
		return false
	case container.Kind() == document.Array:
		return schema.Items != nil
	default:
		return len(schema.Properties) > 0 || schema.MinProps > 0 || schema.AdditionalProperties.Schema != nil
	}
}

func memberSchema(object *openapi3.Schema, key string) *openapi3.Schema {
	if property, declared := object.Properties[key]; declared {
		return property.Value
	}
	if other := object.AdditionalProperties.Schema; other != nil {
		return other.Value
	}
	return nil
}
