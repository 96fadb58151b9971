package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
)

func newService() *service.Service {
	return service.New(service.Config{Limits: limit.Defaults(), CacheBytes: 64 * limit.MiB})
}

func findingsOf(t *testing.T, s *service.Service, request document.Value) []fault.Diagnostic {
	t.Helper()
	reply, err := wire.Lint(t.Context(), s, request, wire.Query{})
	if err != nil {
		t.Fatal(err)
	}
	w := document.NewWriter(nil, s.Limits().ReplyBytes())
	reply.Write(w)
	var findings []fault.Diagnostic
	for _, f := range document.FromWriter(w).Get("findings").Items() {
		findings = append(findings, fault.Diagnostic{
			Severity: fault.Severity(f.Get("severity").Str()),
			Code:     fault.Code(f.Get("code").Str()),
			Fault:    fault.Fault{Pointer: f.Get("pointer").Str(), Message: f.Get("message").Str()},
		})
	}
	return findings
}

type lintCase struct {
	Request document.Value
	// Findings lists all of them, each as [code, the end of its pointer, a part of its message].
	Findings []document.Value
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*-cases.yaml", func(t *testing.T, c lintCase) {
		checkFindings(t, findingsOf(t, newService(), c.Request), c.Findings)
	})
}

func checkFindings(t *testing.T, got []fault.Diagnostic, want []document.Value) {
	if len(got) != len(want) {
		t.Fatalf("got %d findings, want %d: %v", len(got), len(want), got)
	}
	for i, f := range got {
		if project.Meaning(f.Code) == "" {
			t.Errorf("%s has no meaning, so it could not be ignored", f.Code)
		}
		code := want[i].Item(0).Str()
		pointerEnd := want[i].Item(1).Str()
		says := want[i].Item(2).Str()
		if string(f.Code) != code || !strings.HasSuffix(f.Pointer, pointerEnd) || !strings.Contains(f.Message, says) {
			t.Errorf("finding %d is %v, want %s", i, f, want[i])
		}
	}
}

func TestRequestsOfTheWrongShapeAreErrors(t *testing.T) {
	for _, body := range []string{`{}`, `{spec: [], composition: {spec: {}}}`, `{spec: [], crds: []}`, `{spec: [], source: {}}`} {
		_, err := wire.Lint(t.Context(), newService(), documenttest.Parse(t, body), wire.Query{})
		if err == nil || fault.From(err).Code != fault.InvalidRequest {
			t.Errorf("%s gives %v, want invalid_request", body, err)
		}
	}
}

func TestALongCycleIsOneFinding(t *testing.T) {
	const resources = 2000
	templates := make([]string, resources)
	for i := range templates {
		templates[i] = fmt.Sprintf(`{"base":{"kind":"A"},"patches":[{"fromFieldPath":"status.f%d","policy":{"fromFieldPath":"Required"}},
			{"type":"ToCompositeFieldPath","fromFieldPath":"status.id","toFieldPath":"status.f%d"}]}`, (i+1)%resources, i)
	}
	request := documenttest.Parse(t, `{"composition":{"spec":{"resources":[`+strings.Join(templates, ",")+`]}}}`)
	checkFindings(t, findingsOf(t, newService(), request), documenttest.Parse(t, `[[dependency_cycle, /fromFieldPath, 2000 resources]]`).Items())
}

func TestWhatTheRealFunctionRefusesIsAnErrorOnlyIfThatRuns(t *testing.T) {
	const composition = `{spec: {pipeline: [{step: a, functionRef: {name: pt}, input: {apiVersion: pt.fn.crossplane.io/v1beta1,
		resources: [{name: a, base: {kind: A}, patches: [{fromFieldPath: a, transforms: [{type: string, string: {fmt: "%s"}}]}]}]}}]}}`
	s := newService()
	for functions, want := range map[string]fault.Severity{
		`[]`: fault.SeverityInfo,
		`[{metadata: {name: pt}, spec: {package: "example.org/function-patchbay:v1"}}]`:            fault.SeverityInfo,
		`[{metadata: {name: pt}, spec: {package: "example.org/function-patch-and-transform:v1"}}]`: fault.SeverityError,
		`[{metadata: {name: other}, spec: {package: "example.org/function-patchbay:v1"}}]`:         fault.SeverityError,
	} {
		findings := findingsOf(t, s, documenttest.Parse(t, "{functions: "+functions+", composition: "+composition+"}"))
		if len(findings) != 1 || findings[0].Severity != want || findings[0].Code != fault.NotPortable {
			t.Errorf("with %s the findings are %v, want one %s", functions, findings, want)
		}
	}
}
