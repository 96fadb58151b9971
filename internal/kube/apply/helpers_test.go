package apply_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

const widgetHeader = "{apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}"

var managedFields = document.Keys("metadata", "managedFields")

func compile(t testing.TB, crd document.Value) *schema.Schema {
	t.Helper()
	s, err := schema.Compile(documenttest.Budget(), crd)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func widgetKind(t testing.TB) *apply.Custom {
	t.Helper()
	return compile(t, documenttest.Parse(t, applytest.WidgetCRD)).Custom(documenttest.Parse(t, widgetHeader))
}

func mustApply(t testing.TB, request apply.Request) kube.ApplyResult {
	t.Helper()
	result, err := apply.ServerSide(documenttest.Budget(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// assertFault expects a failure whose first message holds a phrase.
func assertFault(t *testing.T, err error, code fault.Code, phrase string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %s: %s", code, phrase)
	}
	if got := fault.From(err); got.Code != code || !strings.Contains(got.Faults[0].Message, phrase) {
		t.Errorf("got %s: %s, want %s: %s", got.Code, got.Faults[0].Message, code, phrase)
	}
}
