package patchbay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay"
)

func TestASpecsFileBindsItsCalls(t *testing.T) {
	spec, err := patchbay.LoadSpec(t.Context(), "examples/specs/scale-web.yaml", patchbay.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	const web = "{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1}}"
	for source, want := range map[string]string{
		"{team: a, overrides: {spec: {replicas: 2}}}":  "",
		"{team: a, overrides: {spec: {paused: true}}}": "the step changes spec.paused",
		"{team: A1, overrides: {}}":                    "/source/team",
	} {
		_, err := spec.Patch(t.Context(), patchbay.PatchRequest{Source: patchbay.Text(source), Target: patchbay.Text(web)})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}

	file := patchbay.Text("{apiVersion: patchbay.dev/v1, kind: Spec, metadata: {name: a}, target: {a: 1}, spec: []}")
	if spec, err = patchbay.CompileSpec(t.Context(), patchbay.SpecConfig{Spec: file}); err != nil {
		t.Fatal(err)
	}
	if result, err := spec.Patch(t.Context(), patchbay.PatchRequest{}); err != nil || result.Target.String() != `{"a":1}` {
		t.Errorf("got %v, %v", result, err)
	}
	if _, err := patchbay.CompileSpec(t.Context(), patchbay.SpecConfig{Spec: file, DenyWrites: []string{"a"}}); err == nil {
		t.Error("a guard beside a Spec's file was passed over")
	}
}
