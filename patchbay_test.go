package patchbay_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay"
)

func compile(t *testing.T, config patchbay.SpecConfig) *patchbay.Spec {
	t.Helper()
	spec, err := patchbay.CompileSpec(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestGoroutinesShareASpecAndAComposition(t *testing.T) {
	spec := compile(t, patchbay.SpecConfig{
		Spec:         patchbay.Text(`[{"fromFieldPath": "n"}, {"type": "MergePatch", "patch": {"a": {"b": [1]}}}]`),
		TargetSchema: patchbay.Text(`{"type": "object", "properties": {"n": {"type": "integer"}}}`),
		DenyWrites:   []string{"c"},
	})
	composition, err := patchbay.CompileComposition(t.Context(), patchbay.CompositionConfig{Composition: patchbay.Text(bucketComposition)})
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for n := range 16 {
		all.Go(func() {
			patched, err := spec.Patch(t.Context(), patchbay.PatchRequest{Source: patchbay.Object{"n": n}})
			if want := fmt.Sprintf(`{"n":%d,"a":{"b":[1]}}`, n); err != nil || patched.Target.String() != want {
				t.Errorf("got %v (%v), want %s", patched, err, want)
			}

			xr := patchbay.Object{"apiVersion": "example.org/v1", "kind": "XBucket", "spec": map[string]int{"region": n}}
			rendered, err := composition.Render(t.Context(), patchbay.RenderRequest{Composite: xr})
			if want := fmt.Sprintf(`"spec":{"region":%d}`, n); err != nil || !strings.Contains(rendered.Resources[0].Desired.String(), want) {
				t.Errorf("got %v (%v), want %s", rendered, err, want)
			}
			if findings, err := composition.Lint(t.Context()); err != nil || len(findings) > 0 {
				t.Errorf("lint finds %v (%v)", findings, err)
			}
		})
	}
	all.Wait()
}

func TestAResultCanBeObservedNextTime(t *testing.T) {
	composition, err := patchbay.CompileComposition(t.Context(), patchbay.CompositionConfig{Composition: patchbay.Text(bucketComposition)})
	if err != nil {
		t.Fatal(err)
	}
	xr := patchbay.Text(`{apiVersion: example.org/v1, kind: XBucket, metadata: {name: a}, spec: {region: north}}`)
	first, err := composition.Render(t.Context(), patchbay.RenderRequest{Composite: xr})
	if err != nil {
		t.Fatal(err)
	}
	second, err := composition.Render(t.Context(), patchbay.RenderRequest{
		Composite: first.Composite,
		Claim:     first.Claim,
		Observed:  []patchbay.Input{first.Resources[0].Object},
	})
	if err != nil || second.Resources[0].Action != "none" {
		t.Errorf("the second render gives %v (%v), want no action", second, err)
	}
}

func TestTheTraceAndTheFormsOfADocument(t *testing.T) {
	spec := compile(t, patchbay.SpecConfig{Spec: patchbay.Text(`[{fromFieldPath: big}]`)})
	target := patchbay.Object{"big": 0.5}
	result, err := spec.Patch(t.Context(), patchbay.PatchRequest{Source: patchbay.Object{"big": math.MaxInt64}, Target: target, Explain: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := result.Target.Map(); !reflect.DeepEqual(got, map[string]any{"big": int64(math.MaxInt64)}) || target["big"] != 0.5 {
		t.Errorf("the result is %v, and the input has become %v", got, target)
	}
	if got := string(result.Target.YAML()); got != "big: 9223372036854775807\n" {
		t.Errorf("the YAML is %q", got)
	}
	step := result.Trace[0]
	if got := fmt.Sprint(step.Status, step.Reads, step.Writes); got != "applied[{source big true 9223372036854775807}] [{target big 0.5 9223372036854775807}]" {
		t.Errorf("the trace is %s", got)
	}
}

func TestFailures(t *testing.T) {
	cycle := patchbay.Object{}
	cycle["self"] = cycle
	copyA := patchbay.Text(`[{fromFieldPath: a, transforms: [{type: convert, convert: {toType: int64}}]}]`)
	for name, c := range map[string]struct {
		config        patchbay.SpecConfig
		request       patchbay.PatchRequest
		code, pointer string
	}{
		"no spec":          {code: "invalid_request", pointer: "/spec"},
		"a broken spec":    {config: patchbay.SpecConfig{Spec: patchbay.Text("[")}, code: "malformed_body", pointer: "/spec"},
		"a misspelt field": {config: patchbay.SpecConfig{Spec: patchbay.Text("[{form: a}]")}, code: "invalid_request", pointer: "/spec/0/form"},
		"a limit":          {config: patchbay.SpecConfig{Spec: copyA, Limits: patchbay.Limits{InputBytes: 5}}, code: "too_large", pointer: "/spec"},
		"a cycle":          {patchbay.SpecConfig{Spec: copyA}, patchbay.PatchRequest{Source: cycle}, "invalid_request", "/source"},
		"a failed step":    {patchbay.SpecConfig{Spec: copyA}, patchbay.PatchRequest{Source: patchbay.Object{"a": "hunter2"}}, "step_failed", "/spec/0"},
		"nothing allowed": {
			patchbay.SpecConfig{Spec: copyA, AllowWrites: []string{}},
			patchbay.PatchRequest{Source: patchbay.Object{"a": 1}}, "forbidden_write", "/spec/0",
		},
	} {
		spec, err := patchbay.CompileSpec(t.Context(), c.config)
		if err == nil {
			_, err = spec.Patch(t.Context(), c.request)
		}
		failure, ok := errors.AsType[*patchbay.Error](err)
		if !ok || failure.Code != c.code || failure.Diagnostics[0].Pointer != c.pointer || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %#v, want %s at %s, and no value", name, err, c.code, c.pointer)
		}
	}
}

func TestACanceledCallUnwrapsToTheContextsError(t *testing.T) {
	spec := compile(t, patchbay.SpecConfig{Spec: patchbay.Text(`[{type: Set, toFieldPath: a, value: 1}]`)})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := spec.Patch(ctx, patchbay.PatchRequest{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestThePackagePullsInNoServerExporterOrTestTool(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(listed))
	if !slices.Contains(packages, "github.com/patchbay-dev/patchbay/internal/engine") {
		t.Fatalf("the list lacks the engine: %s", listed)
	}
	for _, unwanted := range []string{
		"patchbay/internal/handlers", "patchbay/internal/telemetry", "patchbay/internal/cli",
		"go-chi/", "otel/exporters", "otel/sdk", "go.uber.org/zap",
		"google.golang.org/grpc", "k8s.io/client-go", "alecthomas/kong", "pgregory.net/rapid",
	} {
		if i := slices.IndexFunc(packages, func(name string) bool { return strings.Contains(name, unwanted) }); i >= 0 {
			t.Errorf("the package depends on %s", packages[i])
		}
	}
}
