package workspace_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

const numberedCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: Kind%d}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: %s
`

// writeCRDs makes a folder of 40, in which the schema of Kind1 is invalid and that of Kind2 does not parse.
func writeCRDs(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for i := range 40 {
		rootType := map[int]string{1: "thing", 2: "[object"}[i]
		text := fmt.Sprintf(numberedCRD, i, cmp.Or(rootType, "object"))
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d.yaml", i)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestOfManyCRDsOnlyThoseInUseAreRead(t *testing.T) {
	dir := writeCRDs(t)
	limits := limit.Defaults()
	crds, err := (&workspace.Reader{Limits: &limits}).Definitions(dir)
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := workspace.LoadCatalog(dir, &limits)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ kind, byFinder, byCatalog string }{
		{"Kind0", "does not declare extra", "does not declare extra"},
		{"Kind1", "1.yaml:10", "1.yaml: document 1: /spec/versions/0/schema/openAPIV3Schema/type"},
		{"Kind2", "2.yaml", "2.yaml"},
	} {
		request := service.RenderRequest{
			Composite: documenttest.Parse(t, "{apiVersion: example.org/v1, kind: XApp, metadata: {name: app}}"),
			Composition: documenttest.Parse(t, `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {
				compositeTypeRef: {apiVersion: example.org/v1, kind: XApp},
				resources: [{name: a, base: {apiVersion: example.org/v1, kind: `+c.kind+`, extra: 1}}]}}`),
		}
		origins := workspace.Origins{}
		strictly := service.Options{Strict: true}
		_, err := service.New(service.Config{Limits: limits, Catalog: catalog}).Render(t.Context(), request, strictly)
		if err == nil || !strings.Contains(err.Error(), c.byCatalog) {
			t.Errorf("%s by the catalog: got %v, want %q", c.kind, err, c.byCatalog)
		}

		request.CRDs, request.FindCRD = origins.UseCRDs(crds)
		_, err = service.New(service.Config{Limits: limits}).Render(t.Context(), request, strictly)
		if err == nil {
			t.Fatalf("%s by the finder: no error", c.kind)
		}
		got := origins.Locate(fault.From(err).Faults[0].Pointer).String() + ": " + err.Error()
		if !strings.Contains(got, c.byFinder) {
			t.Errorf("%s by the finder: got %s, want %q", c.kind, got, c.byFinder)
		}
	}
}
