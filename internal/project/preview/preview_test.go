package preview_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// testCase renders one template. Its expectations point into the stream, which is a list.
type testCase struct {
	casetest.Expectation
	XR, XRD  document.Value
	Observed []document.Value
	Template string
	Include  preview.Include
	Error    string
}

const composition = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: apps, labels: {tier: gold}}
spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}}`

func TestCases(t *testing.T) {
	patchbay := service.New(service.Config{Limits: limit.Defaults()})
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c testCase) {
		step := documenttest.Parse(t, `{step: s, functionRef: {name: function-go-templating}, input: {source: Inline}}`).
			WithAt(document.Keys("input", "inline", "template"), document.NewString(c.Template))
		result, err := preview.Render(t.Context(), patchbay, service.RenderRequest{
			Composition: documenttest.Parse(t, composition).WithAt(document.Keys("spec", "pipeline"), document.NewArray(step)),
			Composite:   c.XR,
			Definition:  c.XRD,
			Observed:    c.Observed,
		}, service.Options{})
		if err != nil || c.Error != "" {
			if err == nil || c.Error == "" || !strings.Contains(err.Error(), c.Error) {
				t.Errorf("got %v, want %q", err, c.Error)
			}
			return
		}
		stream := document.NewArray(result.Stream(c.Include)...)
		c.Check(t, stream, stream.String())
	})
}

func TestYAMLIsAsKubernetesPrintsIt(t *testing.T) {
	object := documenttest.Parse(t, `{"b10": "on", "b2": 3.0, "big": 1234567.5, "text": "a\nb\n", "list": [{}], "long": "`+strings.Repeat("word ", 19)+`end"}`)
	got, err := preview.YAML(new(limit.Defaults()), []document.Value{object})
	want := `---
b2: 3
b10: "on"
big: 1.2345675e+06
list:
- {}
long: word word word word word word word word word word word word word word word word
  word word word end
text: |
  a
  b
`
	if err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}

	_, err = preview.YAML(&limit.Limits{DocumentBytes: 10}, []document.Value{object})
	if err == nil || fault.From(err).Code != fault.LimitExceeded {
		t.Errorf("past the limit: %v", err)
	}
}

func TestRequiredSchemasHaveTheirReferencesWrittenOut(t *testing.T) {
	find := preview.Schemas(new(limit.Defaults()), []document.Value{documenttest.Parse(t, `
components:
  schemas:
    Pod:
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]
      properties:
        spec: {description: dropped, allOf: [{$ref: "#/components/schemas/Spec"}]}
    Spec:
      properties: {name: {type: string}, again: {$ref: "#/components/schemas/Spec"}}`)})
	pod := find(pipeline.Type{APIVersion: "v1", Kind: "Pod"})
	documenttest.AssertEqual(t, pod.Get("properties"), `spec: {properties: {name: {type: string}, again: {type: object}}}`)
	documenttest.AssertEqual(t, find(pipeline.Type{APIVersion: "apps/v1", Kind: "Pod"}), "")
}
