package service_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

const composite = `{apiVersion: example.org/v1, kind: X, metadata: {name: x}}`

func newService(files fstest.MapFS) *service.Service {
	return service.New(service.Config{Limits: limit.Defaults(), CacheBytes: 16 * limit.MiB, Files: files})
}

func TestACompositionIsCompiledAgainForOtherPackages(t *testing.T) {
	s := newService(nil)
	request := service.RenderRequest{
		Composite:   documenttest.Parse(t, composite),
		Composition: documenttest.Parse(t, `{spec: {pipeline: [{step: a, functionRef: {name: ours}}]}}`),
	}
	for _, name := range []string{"function-auto-ready", "function-kcl", "function-auto-ready"} {
		request.Functions = []document.Value{documenttest.Parse(t, `{metadata: {name: ours}, spec: {package: r.example/`+name+`:v1}}`)}
		if _, err := s.Render(t.Context(), request, service.Options{}); (err == nil) != (name == "function-auto-ready") {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestAFaultOfACachedCompositionIsWhereItStandsNow(t *testing.T) {
	s := newService(nil)
	const spec = `{spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: X}, resources: [{name: a, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: kind}]}]}}`
	composition := documenttest.Parse(t, spec)
	other := documenttest.Parse(t, strings.Replace(spec, "kind: X", "kind: Z", 1))
	for _, pair := range [][2]document.Value{{other, composition}, {composition, other}} {
		request := service.RenderRequest{Composition: pair[0], Compositions: pair[1:]}
		request.Composite = documenttest.Parse(t, composite).With("kind", pair[0].Dig("spec", "compositeTypeRef", "kind"))
		result, err := s.Render(t.Context(), request, service.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if pointer := result.Trace.Entries[0].Step.Pointer; !strings.HasPrefix(pointer, "/composition/") {
			t.Errorf("the step is at %s", pointer)
		}
	}
}

func TestMountedTemplatesAreReadForEachCall(t *testing.T) {
	files := fstest.MapFS{}
	s := newService(files)
	input := documenttest.Parse(t, `{kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}`)
	for _, version := range []string{"first", "second"} {
		files["templates/a.yaml"] = &fstest.MapFile{Data: []byte("apiVersion: example.org/v1\nkind: X\nstatus: {version: " + version + "}")}
		request := &pipeline.Request{Observed: new(pipeline.State), Desired: new(pipeline.State)}
		request.Observed.Composite.Object = documenttest.Parse(t, composite)
		response, err := s.BeginFunction(t.Context(), service.Options{}).Run(input, request)
		if err != nil {
			t.Fatal(err)
		}
		if got := response.Composite.Object.Dig("status", "version").Str(); got != version {
			t.Errorf("got the %s version, want the %s", got, version)
		}
	}
}

func TestACompositionIsCompiledAgainForTheRealFunction(t *testing.T) {
	s := newService(nil)
	const lacksStringType = `{spec: {pipeline: [{step: a, functionRef: {name: function-patch-and-transform}, input: {
 apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: a, base: {apiVersion: v1, kind: A},
 patches: [{fromFieldPath: kind, toFieldPath: a, transforms: [{type: string, string: {fmt: "%s"}}]}]}]}}]}}`
	request := service.LintCompositionRequest{Composition: documenttest.Parse(t, lacksStringType)}
	isError := func(d fault.Diagnostic) bool { return d.Severity == fault.SeverityError }
	for _, presumed := range []bool{false, true, false} {
		report, err := s.LintComposition(t.Context(), request, service.Options{PresumeRealFunctions: presumed})
		if err != nil || slices.ContainsFunc(report.Findings, isError) != presumed {
			t.Errorf("presumed %t: %v, %v", presumed, report.Findings, err)
		}
	}
}
