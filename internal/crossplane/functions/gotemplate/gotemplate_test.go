package gotemplate_test

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

// part is what PART stands for in a template: the head of a resource named "a", on one line.
const part = `{{ $s := $.observed.composite.resource.spec }}` +
	`{{ "apiVersion: db.example.org/v1\nkind: Part\nmetadata:\n  annotations:\n    " }}{{ setResourceNameAnnotation "a" }}`

// templateCase is a request for a Composition whose steps are all templates.
type templateCase struct {
	Path     string
	Template string           // of the only step
	Steps    []document.Value // a template or a whole input for each
	Spec     document.Value   // of the XR
	Request  document.Value   // laid over the request
	Status   int
	casetest.Expectation
}

func (c templateCase) request(t *testing.T) document.Value {
	t.Helper()
	if c.Template != "" {
		c.Steps = []document.Value{document.NewString(c.Template)}
	}
	var steps []document.Value
	for i, input := range c.Steps {
		if input.Kind() == document.String {
			text := document.NewString(strings.ReplaceAll(input.Str(), "PART", part))
			input = documenttest.Parse(t, `{source: Inline}`).WithAt(document.Keys("inline", "template"), text)
		}
		step := documenttest.Parse(t, `{step: s`+strconv.Itoa(i)+`, functionRef: {name: function-go-templating}}`)
		if c.Request.Get("credentials").Exists() {
			step = step.With("credentials", documenttest.Parse(t, `[{name: login, source: Secret, secretRef: {namespace: ns, name: login}}]`))
		}
		header := documenttest.Parse(t, `{apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate}`)
		steps = append(steps, step.With("input", pipeline.Merge(header, input)))
	}
	request := documenttest.Parse(t, `
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: c}
  spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}, mode: Pipeline}`)
	request = request.WithAt(document.Keys("composition", "spec", "pipeline"), document.NewArray(steps...))
	if c.Path != "/v1/lint" {
		composite := documenttest.Parse(t, `{apiVersion: example.org/v1, kind: XApp, metadata: {name: app}}`)
		request = request.With("composite", composite.With("spec", c.Spec.Or(document.NewObject())))
	}
	return pipeline.Merge(request, c.Request)
}

func TestCases(t *testing.T) {
	server := handlerstest.NewServer(t)
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c templateCase) {
		path := cmp.Or(c.Path, "/v1/render")
		reply := server.Post(path, c.request(t).String(), "Content-Type", "application/json")
		if want := cmp.Or(c.Status, http.StatusOK); reply.Code != want {
			t.Fatalf("got %d, want %d: %s", reply.Code, want, reply.Body)
		}
		c.Check(t, handlerstest.ParseReply(t, path, reply), reply.Body.String())
	})
}
