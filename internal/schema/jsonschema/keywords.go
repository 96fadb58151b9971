package jsonschema

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Keywords holds what JSON Schema has and OpenAPI 3.0 lacks.
var Keywords = []string{
	"$anchor", "$dynamicAnchor", "$dynamicRef", "$recursiveAnchor", "$recursiveRef", "$vocabulary",
	"additionalItems", "const", "contains", "contentEncoding", "contentMediaType", "contentSchema",
	"dependencies", "dependentRequired", "dependentSchemas", "else", "if", "maxContains", "minContains",
	"patternProperties", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
}

var (
	// These hold a schema, or an array of them.
	holdingSchemas = []string{
		"additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "contentSchema", "else", "if", "items", "not",
		"oneOf", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
	}
	holdingNamedSchemas = []string{"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"}
)

// EditSubschemas passes each schema that stands directly in another through edit, with its path from that other.
func EditSubschemas(schema document.Value, edit func(at document.Path, child document.Value) document.Value) document.Value {
	editNamed := func(at document.Path, named document.Value) document.Value {
		return named.EditMembers(func(name string, child document.Value) document.Value {
			return edit(append(at, document.Key(name)), child)
		})
	}
	return schema.EditMembers(func(keyword string, value document.Value) document.Value {
		switch {
		case slices.Contains(holdingNamedSchemas, keyword):
			return editNamed(document.Keys(keyword), value)
		case keyword == "components" && value.Get("schemas").Exists():
			return value.With("schemas", editNamed(document.Keys(keyword, "schemas"), value.Get("schemas")))
		case !slices.Contains(holdingSchemas, keyword):
			return value
		case value.Kind() == document.Array:
			return value.EditItems(func(i int, child document.Value) document.Value {
				return edit(document.Path{document.Key(keyword), document.Index(i)}, child)
			})
		case keyword == "additionalProperties" && value.Kind() == document.Bool:
			return value
		default:
			return edit(document.Keys(keyword), value)
		}
	})
}

// Subschemas calls visit for a schema and each one below it. The path is valid during the call.
func Subschemas(schema document.Value, visit func(at document.Path, schema document.Value)) {
	visitSubschemas(nil, schema, visit)
}

func visitSubschemas(at document.Path, schema document.Value, visit func(document.Path, document.Value)) {
	visit(at, schema)
	EditSubschemas(schema, func(inside document.Path, child document.Value) document.Value {
		visitSubschemas(append(at, inside...), child, visit)
		return child
	})
}

// EditAll passes a schema and each one below it through edit, the innermost first.
func EditAll(schema document.Value, edit func(document.Value) document.Value) document.Value {
	if schema.Kind() != document.Object {
		return schema
	}
	return edit(EditSubschemas(schema, func(_ document.Path, child document.Value) document.Value { return EditAll(child, edit) }))
}

// IsNeeded reports whether a schema uses what only JSON Schema and OpenAPI 3.1 have.
func IsNeeded(schema document.Value) bool {
	needed := false
	Subschemas(schema, func(_ document.Path, s document.Value) {
		needed = needed || s.Kind() == document.Bool ||
			s.Get("type").Kind() == document.Array || s.Get("type").Str() == "null" ||
			s.Get("items").Kind() == document.Array ||
			s.Get("exclusiveMinimum").IsNumber() || s.Get("exclusiveMaximum").IsNumber() ||
			slices.ContainsFunc(Keywords, func(keyword string) bool { return s.Get(keyword).Exists() })
	})
	return needed
}
