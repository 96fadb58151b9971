package schema_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// respelt compiles a source's components, as the OpenAPI 3.1 document that they are for.
func respelt(t *testing.T, source document.Value) *schema.Schema {
	t.Helper()
	components, err := schema.Components(documenttest.Budget(), source, "it")
	if err != nil {
		t.Fatal(err)
	}
	choice := documenttest.Parse(t, "{pointer: /components/schemas/it, document: {openapi: 3.1.0}}")
	return compile(t, choice.WithAt(document.Keys("document", "components", "schemas"), document.NewObject(components...)))
}

func TestComponentsTakeWhatTheirSourceTakes(t *testing.T) {
	for _, entry := range documenttest.ParseFile(t, "testdata/json_schema.yaml") {
		if strings.Contains(entry.Get("name").Str(), "dynamic") {
			continue
		}
		s := respelt(t, entry.Get("schema"))
		for _, c := range entry.Get("cases").Items() {
			violations := c.Get("violations")
			if strings.Contains(violations.String(), "format") || violations.Exists() && entry.Get("schema").Str() == "kubernetes" {
				continue // OpenAPI 3.1 checks no format, and one schema cannot have the fields of every kind
			}
			if got := len(check(t, s, c.Get("doc")).Violations) == 0; got == violations.Exists() {
				t.Errorf("%s: %s is valid: %t", entry.Get("name"), c.Get("doc"), got)
			}
		}
	}
}

func TestComponentsOfKinds(t *testing.T) {
	crd := crdWith(t, documenttest.Parse(t, "{type: object, properties: {size: {type: integer, nullable: true}}}"))
	deployment := document.NewString("kubernetes:apps/v1/Deployment")
	for _, c := range []struct {
		source     document.Value
		doc, wrong string
	}{
		{crd, "{apiVersion: example.org/v1, kind: Thing, spec: {size: null}}", ""},
		{crd, "{apiVersion: example.org/v1, kind: Thing, spec: {size: a}}", "spec.size"},
		{deployment, "{spec: {template: {spec: {containers: [{resources: {limits: {cpu: 0.5, memory: true}}}]}}}}", "spec.template.spec.containers[0].resources.limits.memory"},
		{document.NewString("kubernetes"), "{apiVersion: v1, kind: Any, metadata: {name: 1}}", "metadata.name"},
	} {
		wrong := ""
		for _, violation := range check(t, respelt(t, c.source), documenttest.Parse(t, c.doc)).Violations {
			wrong += violation.Path.String()
		}
		if wrong != c.wrong {
			t.Errorf("%s: got %q, want %q", c.doc, wrong, c.wrong)
		}
	}
}
