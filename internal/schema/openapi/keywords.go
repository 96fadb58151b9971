package openapi

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// valueRule is what the value of a keyword must be.
type valueRule struct {
	phrase string
	allows func(document.Value) bool
}

var (
	anything = valueRule{"anything", document.Value.Exists}
	aBoolean = ofKind(document.Bool)
	aString  = ofKind(document.String)
	anArray  = ofKind(document.Array)
	anObject = ofKind(document.Object)
	aNumber  = valueRule{"a number", isFinite}
	aDivisor = valueRule{"a number above 0", func(v document.Value) bool { return isFinite(v) && v.Float() > 0 }}
	aCount   = valueRule{"an integer, 0 or more", func(v document.Value) bool { return v.Kind() == document.Integer && v.Int() >= 0 }}
	names    = valueRule{"an array of strings", func(v document.Value) bool {
		return anArray.allows(v) && !slices.ContainsFunc(v.Items(), func(item document.Value) bool { return !aString.allows(item) })
	}}
	schemaOrBoolean = valueRule{"a schema or a boolean", func(v document.Value) bool { return anObject.allows(v) || aBoolean.allows(v) }}
)

func isFinite(v document.Value) bool { return v.IsNumber() && !math.IsInf(v.Float(), 0) }

func ofKind(kind document.Kind) valueRule {
	return valueRule{kind.String(), func(v document.Value) bool { return v.Kind() == kind }}
}

func among(words ...string) valueRule {
	return valueRule{"one of " + strings.Join(words, ", "), func(v document.Value) bool { return slices.Contains(words, v.Str()) }}
}

// keywords are those that bear on what is valid, or on how it merges.
var keywords = map[string]valueRule{
	"type":     among("array", "boolean", "integer", "number", "object", "string"),
	"nullable": aBoolean, "enum": anArray, "format": aString, "default": anything,

	"minimum": aNumber, "maximum": aNumber, "exclusiveMinimum": aBoolean, "exclusiveMaximum": aBoolean, "multipleOf": aDivisor,
	"minLength": aCount, "maxLength": aCount, "pattern": aString,
	"minItems": aCount, "maxItems": aCount, "uniqueItems": aBoolean, "items": anObject,
	"minProperties": aCount, "maxProperties": aCount, "required": names, "properties": anObject, "additionalProperties": schemaOrBoolean,
	"allOf": anArray, "anyOf": anArray, "oneOf": anArray, "not": anObject, "$ref": aString,

	ListType: among("atomic", "map", "set"), ListMapKeys: names, MapType: among("atomic", "granular"),
	PreserveUnknown: aBoolean, IntOrString: aBoolean, EmbeddedResource: aBoolean, Validations: anArray,
}

// Kubernetes' extensions.
const (
	ListType         = "x-kubernetes-list-type"
	ListMapKeys      = "x-kubernetes-list-map-keys"
	MapType          = "x-kubernetes-map-type"
	PreserveUnknown  = "x-kubernetes-preserve-unknown-fields"
	IntOrString      = "x-kubernetes-int-or-string"
	EmbeddedResource = "x-kubernetes-embedded-resource"
	Validations      = "x-kubernetes-validations"
)

// annotations may stand in a plain schema, and change nothing.
var annotations = []string{
	"title", "description", "example", "examples", "externalDocs", "deprecated", "readOnly", "writeOnly", "xml", "discriminator",
	"$schema", "$id", "$comment", "$defs", "definitions", "components",
}

func vetKeyword(keyword string, value document.Value) error {
	rule, known := keywords[keyword]
	if known && !rule.allows(value) {
		return fault.Invalid("", "%s must be %s", keyword, rule.phrase)
	}
	if !IsKeyword(keyword) {
		hint := spelling.Hint(keyword, slices.Values(Keywords()))
		return fault.Invalid("", "%.80q is not a keyword of an OpenAPI 3.0 schema%s", keyword, hint)
	}
	return nil
}

// IsKeyword reports whether a keyword may stand in a plain schema, if only as an annotation.
func IsKeyword(keyword string) bool {
	_, known := keywords[keyword]
	return known || strings.HasPrefix(keyword, "x-") || slices.Contains(annotations, keyword)
}

// Keywords returns those that bear on what is valid, sorted.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }

// Essentials returns a structural schema without its descriptions, which are most of a provider's CRD,
// and without the unknown keywords and nulls that the API server drops.
func Essentials(schema document.Value) document.Value {
	return schema.EditMembers(func(keyword string, value document.Value) document.Value {
		if _, known := keywords[keyword]; !known || !value.IsSet() {
			return document.Value{}
		}
		switch keyword {
		case "properties":
			return value.EditMembers(func(_ string, property document.Value) document.Value { return Essentials(property) })
		case "items", "additionalProperties", "not":
			return Essentials(value)
		case "allOf", "anyOf", "oneOf":
			return value.EditItems(func(_ int, branch document.Value) document.Value { return Essentials(branch) })
		default:
			return value
		}
	})
}
