package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// These tests hold our walk to the verdict that each library gives on a whole document.

func TestCheckAgreesWithKinOpenAPI(t *testing.T) {
	verdicts := map[bool]int{}
	documenttest.Property(t, 1500, trials(), func(t *rapid.T, c trial) {
		var theirs openapi3.Schema
		if err := theirs.UnmarshalJSON([]byte(c.schema.String())); err != nil {
			t.Fatal(err)
		}
		report, err := check(t, compile(t, c.schema), c.doc), theirs.VisitJSON(document.ToAny(c.doc))
		verdicts[err == nil]++
		if (len(report.Violations) == 0) != (err == nil) {
			t.Errorf("%s against %s\nwe find %v\nit finds %v", c.doc, c.schema, report.Violations, err)
		}
	})
	assertBothVerdicts(t, verdicts)
}

func TestCheckAgreesWithKubernetes(t *testing.T) {
	verdicts := map[bool]int{}
	documenttest.Property(t, 1500, trials(), func(t *rapid.T, c trial) {
		crd, doc := crdWith(t, c.schema), thingWith(t, c.doc)
		report := check(t, compile(t, crd), doc)
		valid, pruned := kubernetesVerdict(t, crd.Dig("spec", "versions").Item(0).Dig("schema", "openAPIV3Schema"), doc)
		verdicts[valid]++
		if (len(report.Violations) == 0) != valid || len(report.UnknownFields) != len(pruned) {
			t.Errorf("%s against %s\nwe find %v\nit finds valid %t and prunes %v", c.doc, c.schema, report, valid, pruned)
		}
	})
	assertBothVerdicts(t, verdicts)
}

func assertBothVerdicts(t *testing.T, verdicts map[bool]int) {
	t.Helper()
	if min(verdicts[true], verdicts[false]) < documenttest.ShareOfRuns(200) {
		t.Errorf("the trials are one-sided: %v", verdicts)
	}
}

func kubernetesVerdict(t *rapid.T, schema, doc document.Value) (valid bool, pruned []string) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var written apiextensionsv1.JSONSchemaProps
	var props apiextensions.JSONSchemaProps
	must(json.Unmarshal([]byte(schema.String()), &written))
	must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &props, nil))
	s, err := structural.NewStructural(&props)
	must(err)
	validator, _, err := validation.NewSchemaValidator(&props)
	must(err)
	object := document.ToAny(doc).(map[string]any)
	pruned = pruning.PruneWithOptions(object, s, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.Default(object, s)
	return len(validation.ValidateCustomResource(nil, object, validator))+len(listtype.ValidateListSetsAndMaps(nil, s, object)) == 0, pruned
}

// trial is a structural schema, which both libraries take, and a document that comes close to it.
type trial struct{ schema, doc document.Value }

var (
	constraints = map[string][]string{
		"string":  {"minLength: 2", "maxLength: 1", "pattern: ^a", "enum: [a, ab]", "format: date", "default: a", "not: {enum: [b]}"},
		"integer": {"minimum: 1", "{maximum: 2, exclusiveMaximum: true}", "multipleOf: 2", "default: 2", "oneOf: [{minimum: 1}, {maximum: 1}]"},
		"number":  {"maximum: 1.5", "enum: [1, 1.5]", "anyOf: [{minimum: 2}, {maximum: 0}]"},
		"boolean": {"enum: [true]", "default: true"},
		"array":   {"minItems: 1", "maxItems: 1", "x-kubernetes-list-type: set", "default: []"},
		"object": {
			"required: [a]", "minProperties: 2", "maxProperties: 1", "default: {}", "x-kubernetes-preserve-unknown-fields: true",
			"oneOf: [{required: [a]}, {required: [b]}]", "allOf: [{required: [b]}]",
		},
	}
	scalars = map[string][]string{
		"string": {"a", "b", "ab", "'2026-01-01'"}, "integer": {"0", "1", "2", "2.0"}, "number": {"1", "1.5", "2"}, "boolean": {"true", "false"},
	}
	typeNames = []string{"object", "array", "string", "integer", "number", "boolean"}
)

func trials() *rapid.Generator[trial] {
	return rapid.Custom(func(t *rapid.T) trial {
		schema := drawSchema(t, 3)
		return trial{schema, drawValue(t, schema)}
	})
}

func drawYAML(t *rapid.T, choices []string) document.Value {
	return documenttest.Parse(t, rapid.SampledFrom(choices).Draw(t, "text"))
}

func drawSchema(t *rapid.T, depth int) document.Value {
	choices := typeNames
	if depth == 0 {
		choices = typeNames[2:]
	}
	name := rapid.SampledFrom(choices).Draw(t, "type")
	schema := drawYAML(t, append([]string{"{}", "nullable: true"}, constraints[name]...)).With("type", document.NewString(name))
	switch {
	case name == "array":
		return schema.With("items", drawSchema(t, depth-1))
	case name != "object":
		return schema
	case rapid.Bool().Draw(t, "is a map"):
		return schema.With("additionalProperties", drawSchema(t, depth-1))
	default:
		return schema.With("properties", document.NewObject(document.Field("a", drawSchema(t, depth-1)), document.Field("b", drawSchema(t, depth-1))))
	}
}

func drawValue(t *rapid.T, schema document.Value) document.Value {
	if !schema.Exists() || rapid.IntRange(0, 15).Draw(t, "stray") == 7 {
		return drawYAML(t, []string{`[null]`, `[a]`, `[1.5]`, `[[]]`, `[{}]`}).Item(0)
	}
	switch name := schema.Get("type").Str(); name {
	case "array":
		items := make([]document.Value, rapid.IntRange(0, 2).Draw(t, "length"))
		for i := range items {
			items[i] = drawValue(t, schema.Get("items"))
		}
		return document.NewArray(items...)
	case "object":
		object := document.NewObject()
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3).Draw(t, "keys") {
			object = object.With(key, drawValue(t, schema.Dig("properties", key).Or(schema.Get("additionalProperties"))))
		}
		return object
	default:
		return drawYAML(t, scalars[name])
	}
}
