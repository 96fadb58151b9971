package schema_test

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

const (
	thingHeader = "{apiVersion: example.org/v1, kind: Thing}"
	thingCRD    = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		spec: {group: example.org, names: {kind: Thing}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}}`
	specPointer = "/spec/versions/0/schema/openAPIV3Schema/properties/spec"
)

// crdWith returns the CRD of Thing with a schema for its spec.
func crdWith(t documenttest.T, spec document.Value) document.Value {
	t.Helper()
	path := append(document.Keys("spec", "versions"), document.Index(0))
	return documenttest.Parse(t, thingCRD).WithAt(append(path, document.Keys("schema", "openAPIV3Schema", "properties", "spec")...), spec)
}

func thingWith(t documenttest.T, spec document.Value) document.Value {
	t.Helper()
	return documenttest.Parse(t, thingHeader).With("spec", spec)
}

func compile(t documenttest.T, source document.Value) *schema.Schema {
	t.Helper()
	s, err := schema.Compile(documenttest.Budget(), source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return s
}

func check(t documenttest.T, s *schema.Schema, doc document.Value) schema.Report {
	t.Helper()
	report, err := s.Check(documenttest.Budget(), doc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return report
}
