package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

type refusal struct{ source, pointer, phrase string }

func assertRefused(t *testing.T, source document.Value, pointer, phrase string) {
	t.Helper()
	_, err := schema.Compile(documenttest.Budget(), source)
	if err == nil {
		t.Errorf("%.200s compiled", source)
		return
	}
	got := fault.From(err)
	if first := got.Faults[0]; got.Code != fault.InvalidRequest || first.Pointer != pointer || !strings.Contains(first.Message, phrase) {
		t.Errorf("%.200s\ngot  %s %v\nwant %s: %s", source, got.Code, got, pointer, phrase)
	}
}

func nested(before, inside, after string, depth int) string {
	return strings.Repeat(before, depth) + inside + strings.Repeat(after, depth)
}

func doublingReferences(depth int) string {
	var definitions strings.Builder
	for i := range depth {
		fmt.Fprintf(&definitions, "d%d: {allOf: [{$ref: '#/definitions/d%[2]d'}, {$ref: '#/definitions/d%[2]d'}]}, ", i, i+1)
	}
	return fmt.Sprintf("{$ref: '#/definitions/d0', definitions: {%s d%d: {}}}", &definitions, depth)
}

func TestCompileRefusesPlainSchemas(t *testing.T) {
	for _, c := range []refusal{
		{"[]", "", "must be an object"},
		{"{kind: Deployment}", "/kind", "a plain OpenAPI schema has no kind"},
		{"{type: text}", "/type", "must be one of"},
		{"{propertys: {}}", "/propertys", `did you mean "properties"?`},
		{"{fixed: 1}", "/fixed", "not a keyword of an OpenAPI 3.0 schema"},
		{"{allOf: [null]}", "/allOf/0", "must be an object, not null"},
		{"{properties: {a/b: {minLength: -1}}}", "/properties/a~1b/minLength", "0 or more"},
		{"{multipleOf: 0}", "/multipleOf", "above 0"},
		{"{required: true}", "/required", "an array of strings"},
		{"{pattern: '(?=a)'}", "/pattern", "invalid regexp"},
		{"{items: {$ref: 'other.json#/a'}}", "/items/$ref", "must point into the schema itself"},
		{"{$defs: {unused: {$ref: other.json}}}", "/$defs/unused/$ref", "must point into the schema itself"},
		{"{$ref: '#/nowhere'}", "/$ref", "points to nothing"},
		{"{$ref: '#'}", "", "form a circle"},
		{"{allOf: [{items: {$ref: '#/allOf/1'}}, {not: {$ref: '#'}}]}", "", "form a circle"},
		{nested("{anyOf: [", "{}", "]}", 16), "", "multiply"},
		{doublingReferences(40), "", "circle, or nest"},
		{doublingReferences(14), "", "multiply"},
	} {
		assertRefused(t, documenttest.Parse(t, c.source), c.pointer, c.phrase)
	}
}

func TestChoicesAmongSchemasThatReferToEachOtherDoNotMultiply(t *testing.T) {
	const level = "d%[1]d: {properties: {next: {anyOf: [{type: string}, {$ref: '#/definitions/d%[2]d'}]}}}, "
	compile(t, documenttest.Parse(t, "{$ref: '#/definitions/d0', definitions: {"+numbered(40, level)+"d40: {items: {$ref: '#'}}}}"))
}

func TestCompileRefusesTheSchemasOfCRDs(t *testing.T) {
	rule := func(text string) string { return `{type: string, x-kubernetes-validations: [{rule: "` + text + `"}]}` }
	for _, c := range []refusal{
		{"{type: object, properties: {a.b: {}}}", "/properties/a.b/type", "not structural"},
		{"{type: array}", "/items", "not structural"},
		{"{$ref: '#'}", "/$ref", "may not use $ref"},
		{"{type: array, items: {type: object}, x-kubernetes-list-type: map}", "/x-kubernetes-list-type", "needs items and"},
		{"{type: array, items: {type: object}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}", "/x-kubernetes-list-map-keys/0", "scalar property"},
		{rule("self > 1"), "/x-kubernetes-validations/0/rule", "no matching overload"},
		{rule(""), "/x-kubernetes-validations/0/rule", "is required"},
		{rule("self.matches('(')"), "/x-kubernetes-validations/0/rule", "invalid regexp"},
		{rule("self"), "/x-kubernetes-validations/0/rule", "must evaluate to a bool"},
		{rule(strings.Repeat("true && ", 2000) + "true"), "/x-kubernetes-validations/0/rule", "longer than"},
	} {
		assertRefused(t, crdWith(t, documenttest.Parse(t, c.source)), specPointer+c.pointer, c.phrase)
	}
}

func TestCompileRefusesDefinitions(t *testing.T) {
	edited := func(from, to string) string { return strings.Replace(thingCRD, from, to, 1) }
	for _, c := range []refusal{
		{edited("k8s.io/v1", "k8s.io/v1beta1"), "/apiVersion", "must have the apiVersion"},
		{edited("CustomResource", "CompositeResource"), "/apiVersion", "must have the apiVersion"},
		{
			strings.NewReplacer("k8s.io", "crossplane.io", "CustomResource", "CompositeResource", "type: object", "properties: {spec: []}").Replace(thingCRD),
			specPointer, "must be an object",
		},
		{edited("group", "grope"), "/spec/group", "must be a string"},
		{edited("{kind: Thing}", "{}"), "/spec/names/kind", "must be a string"},
		{edited("versions", "version"), "/spec/versions", "at least one version"},
		{edited("}}}]", "}}}, {name: v1}]"), "/spec/versions/1/name", "a name of its own"},
		{edited("openAPIV3Schema", "openAPI"), "/spec/versions/0/schema/openAPIV3Schema", "needs a schema"},
	} {
		assertRefused(t, documenttest.Parse(t, c.source), c.pointer, c.phrase)
	}
}

func TestADefinitionKnowsItsKinds(t *testing.T) {
	crd, plain := compile(t, documenttest.Parse(t, thingCRD)), compile(t, document.NewObject())
	for _, c := range []struct {
		schema            *schema.Schema
		apiVersion, kind  string
		describes, merges bool
	}{
		{crd, "example.org/v1", "Thing", true, true},
		{crd, "example.org/v2", "Thing", false, true},
		{crd, "other.org/v1", "Thing", false, false},
		{crd, "example.org/v1", "Other", false, false},
		{plain, "example.org/v1", "Thing", false, false},
		{nil, "example.org/v1", "Thing", false, false},
	} {
		doc := documenttest.Parse(t, fmt.Sprintf("{apiVersion: %s, kind: %s}", c.apiVersion, c.kind))
		if describes, merges := c.schema.Describes(c.apiVersion, c.kind), c.schema.Custom(doc) != nil; describes != c.describes || merges != c.merges {
			t.Errorf("%s: describes %t and merges %t, want %t and %t", doc, describes, merges, c.describes, c.merges)
		}
	}
}

// providerCRD is about a megabyte, mostly of descriptions, as the largest of a cloud provider's are.
func providerCRD(b *testing.B) string {
	b.Helper()
	object := func(count int, property document.Value) document.Value {
		properties := make([]document.Member, count)
		for i := range properties {
			properties[i] = document.Field(fmt.Sprint("field", i), property.With("description", document.NewString(strings.Repeat("Some words. ", 20))))
		}
		return documenttest.Parse(b, "type: object").With("properties", document.NewObject(properties...))
	}
	spec := object(3, object(60, object(20, documenttest.Parse(b, "type: string"))))
	return crdWith(b, spec.With("x-kubernetes-validations", documenttest.Parse(b, "[{rule: has(self.field0)}]"))).String()
}

func BenchmarkCompileAProviderCRD(b *testing.B) {
	text := providerCRD(b)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		compile(b, documenttest.Parse(b, text))
	}
}
