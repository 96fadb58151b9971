package service_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// crd defines a kind that must have a field n of some type.
func crd(kind, typeOfN string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s}, spec: {group: example.org, names: {kind: %[1]s},
 versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object, required: ["n"], properties: {"n": {type: %s}}}}}]}}`, kind, typeOfN)
}

func withCatalog(t *testing.T, crds ...string) *service.Service {
	t.Helper()
	name := filepath.Join(t.TempDir(), "crds.yaml")
	if err := os.WriteFile(name, []byte("---\n"+strings.Join(crds, "\n---\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	catalog, err := schema.LoadCatalog([]string{name}, new(limit.Defaults()))
	if err != nil {
		t.Fatal(err)
	}
	return service.New(service.Config{Limits: limit.Defaults(), CacheBytes: 16 * limit.MiB, Catalog: catalog})
}

func TestEachDefinitionOfAFileIsItsOwn(t *testing.T) {
	s := withCatalog(t, crd("A", "integer"), crd("B", "string"))
	for _, fields := range []string{`kind: A, "n": 1`, `kind: B, "n": one`} {
		request := service.PatchRequest{Spec: document.NewArray()}
		request.Target = documenttest.Parse(t, `{apiVersion: example.org/v1, metadata: {name: a}, `+fields+`}`)
		if _, err := s.Patch(t.Context(), request, service.Options{}); err != nil {
			t.Errorf("%s: %v", fields, err)
		}
	}
}

func TestADefinitionThatDoesNotCompileIsNotTakenForNone(t *testing.T) {
	s := withCatalog(t, crd("A", "unheard-of"))
	const resource = `{apiVersion: example.org/v1, kind: A, metadata: {name: a}}`
	_, renderErr := s.Render(t.Context(), service.RenderRequest{
		Composite:   documenttest.Parse(t, composite),
		Composition: documenttest.Parse(t, `{spec: {resources: [{name: a, base: `+resource+`}]}}`),
	}, service.Options{})
	_, krmErr := s.KRM(t.Context(), krm.Request{Text: `{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [` + resource + `],
 functionConfig: {apiVersion: fn.patchbay.dev/v1, kind: Patch, spec: [{type: Set, toFieldPath: b, value: 1}]}}`}, service.Options{})
	for _, err := range []error{renderErr, krmErr} {
		if err == nil || !strings.Contains(err.Error(), "a definition in --schema-dir is at fault") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnXRDOfAnotherGroupIsNotTheComposites(t *testing.T) {
	other := strings.NewReplacer("example.org", "other.org", "apiextensions.k8s.io", "apiextensions.crossplane.io",
		"CustomResourceDefinition", "CompositeResourceDefinition", "storage", "referenceable").Replace(crd("X", "string"))
	_, err := newService(nil).Render(t.Context(), service.RenderRequest{
		Composite:   documenttest.Parse(t, composite),
		Composition: documenttest.Parse(t, `{spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: X}, resources: [{name: a, base: {apiVersion: v1, kind: A}}]}}`),
		CRDs:        []document.Value{documenttest.Parse(t, crd("X", "string"))},
		Definitions: []document.Value{documenttest.Parse(t, other)},
	}, service.Options{})
	if err != nil {
		t.Error(err)
	}
}
