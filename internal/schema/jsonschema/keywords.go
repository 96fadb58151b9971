package jsonschema

import (
	"slices"
	"strings"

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

// Subschemas calls visit for a schema and each one below it. The path is valid during the call.
func Subschemas(schema document.Value, visit func(at document.Path, schema document.Value)) {
	visitSubschemas(nil, schema, visit)
}

func visitSubschemas(at document.Path, schema document.Value, visit func(document.Path, document.Value)) {
	visit(at, schema)
	for keyword, value := range schema.Members() {
		inside := append(at, document.Key(keyword)) //nolint:gocritic // siblings share the array, so that depth costs no copies
		switch {
		case slices.Contains(holdingNamedSchemas, keyword):
			for name, child := range value.Members() {
				visitSubschemas(append(inside, document.Key(name)), child, visit)
			}
		case keyword == "components":
			for name, child := range value.Get("schemas").Members() {
				visitSubschemas(append(inside, document.Keys("schemas", name)...), child, visit)
			}
		case !slices.Contains(holdingSchemas, keyword):
		case value.Kind() == document.Array:
			for i, child := range value.Items() {
				visitSubschemas(append(inside, document.Index(i)), child, visit)
			}
		case keyword != "additionalProperties" || value.Kind() != document.Bool:
			visitSubschemas(inside, value, visit)
		}
	}
}

func anySubschema(schema document.Value, has func(document.Value) bool) bool {
	found := false
	Subschemas(schema, func(_ document.Path, subschema document.Value) { found = found || has(subschema) })
	return found
}

// IsNeeded reports whether a schema uses what only JSON Schema and OpenAPI 3.1 have.
func IsNeeded(schema document.Value) bool {
	return anySubschema(schema, func(s document.Value) bool {
		return s.Kind() == document.Bool ||
			s.Get("type").Kind() == document.Array || s.Get("type").Str() == "null" ||
			s.Get("items").Kind() == document.Array ||
			s.Get("exclusiveMinimum").IsNumber() || s.Get("exclusiveMaximum").IsNumber() ||
			slices.ContainsFunc(Keywords, func(keyword string) bool { return s.Get(keyword).Exists() })
	})
}

// HasOpenAPITypes reports whether a schema widens a type as only OpenAPI 3.0 and Kubernetes do.
func HasOpenAPITypes(schema document.Value) bool {
	return anySubschema(schema, func(s document.Value) bool {
		return s.Get("nullable").IsTrue() || s.Get("x-kubernetes-int-or-string").IsTrue()
	})
}

// needsDraft7 reports whether a schema has what later drafts refuse.
func needsDraft7(schema document.Value) bool {
	return anySubschema(schema, func(s document.Value) bool {
		_, fragment, _ := strings.Cut(s.Get("$id").Str(), "#")
		return s.Get("items").Kind() == document.Array || fragment != ""
	})
}

// respellOpenAPI gives OpenAPI 3.0's own keywords their meaning in JSON Schema, for a schema that mixes the two.
func respellOpenAPI(schema document.Value) document.Value {
	draft := document.NewDraft(schema)
	Subschemas(schema, func(at document.Path, s document.Value) {
		set := func(keyword string, value document.Value) { draft.Set(append(at, document.Key(keyword)), value) }
		if types, widened := widenedType(s); widened {
			set("type", types)
		}
		for exclusive, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
			if s.Get(exclusive).IsTrue() {
				set(exclusive, s.Get(bound))
				set(bound, document.Value{})
			} else if s.Get(exclusive).Kind() == document.Bool {
				set(exclusive, document.Value{})
			}
		}
	})
	return draft.Value()
}

func widenedType(schema document.Value) (document.Value, bool) {
	types := slices.Clone(schema.Get("type").Items())
	widened := false
	if schema.Get("type").Kind() == document.String {
		types = append(types, schema.Get("type"))
	}
	if len(types) == 0 && schema.Get("x-kubernetes-int-or-string").IsTrue() {
		types = append(types, document.NewString("integer"), document.NewString("string"))
		widened = true
	}
	isNull := func(name document.Value) bool { return name.Str() == "null" }
	if len(types) > 0 && schema.Get("nullable").IsTrue() && !slices.ContainsFunc(types, isNull) {
		types = append(types, document.NewString("null"))
		widened = true
	}
	return document.NewArray(types...), widened
}
