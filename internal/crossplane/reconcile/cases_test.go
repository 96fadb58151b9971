package reconcile_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

type renderCase struct {
	// Request may have `input`, which is short for a Composition with one step of function-patch-and-transform.
	Request document.Value
	Options []string // any of strict, diff, settle, simulate, origins, summary and noObjects
	// Warnings lists every warning's code, but for managed_fields_missing.
	Warnings             []string
	casetest.Expectation // of the reply, or of {code, errors} if the render fails
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c renderCase) {
		reply := render(t, c.request(t), c.query())
		if reply.Get("code").Exists() && !c.Expect["/code"].Exists() {
			t.Fatalf("the render failed: %s", reply)
		}
		c.Check(t, reply, reply.String())
		codes := textsOf(reply.Get("warnings").Items(), "code")
		codes = slices.DeleteFunc(codes, func(code string) bool { return code == "managed_fields_missing" })
		if !slices.Equal(codes, c.Warnings) {
			t.Errorf("the warnings are %s, want %v", reply.Get("warnings"), c.Warnings)
		}
	})
}

func (c renderCase) request(t *testing.T) document.Value {
	request := c.Request.Without("input")
	if request.Get("composition").Exists() {
		return request
	}
	return request.With("composition", pipelineOf(t, c.Request.Get("input")))
}

// pipelineOf returns a Composition with a step for each input.
func pipelineOf(t documenttest.T, inputs ...document.Value) document.Value {
	template := documenttest.Parse(t, `{step: render, functionRef: {name: function-patch-and-transform}}`)
	steps := make([]document.Value, len(inputs))
	for i, input := range inputs {
		steps[i] = template.With("input", input.With("apiVersion", document.NewString("pt.fn.crossplane.io/v1beta1")))
	}
	return document.NewObject().WithAt(document.Keys("spec", "pipeline"), document.NewArray(steps...))
}

func (c renderCase) query() wire.Query {
	has := func(option string) bool { return slices.Contains(c.Options, option) }
	options := wire.Query{Options: service.Options{Strict: has("strict"), Settle: has("settle"), SkipObjects: has("noObjects"), Diff: has("diff")}}
	options.Simulate = has("simulate")
	options.WithOrigins = has("origins")
	if has("summary") {
		options.Trace = trace.Summary
	}
	return options
}

func textsOf(items []document.Value, key string) (texts []string) {
	for _, item := range items {
		texts = append(texts, item.Get(key).Or(item).Str())
	}
	return texts
}

func newService() *service.Service {
	return service.New(service.Config{Limits: limit.Defaults(), CacheBytes: 64 * limit.MiB})
}

// render returns the reply, which it holds to api/openapi.yaml, or {code, errors}.
func render(t *testing.T, request document.Value, options wire.Query) document.Value {
	t.Helper()
	s := newService()
	w := document.NewWriter(nil, s.Limits().ReplyBytes())
	reply, err := wire.Render(t.Context(), s, request, options)
	if err != nil {
		w.Open('{').Key("code").String(string(fault.From(err).Code)).Key("errors").Open('[')
		for _, f := range fault.From(err).Faults {
			w.Open('{').Key("pointer").String(f.Pointer).Key("message").String(f.Text(options.Level() == trace.Full)).Close('}')
		}
		return document.FromWriter(w.Close(']').Close('}'))
	}
	reply.Write(w)
	if err := apispec.Check(s.Limits(), "RenderReply", document.FromWriter(w)); err != nil {
		t.Errorf("the reply breaks its description: %v", err)
	}
	return document.FromWriter(w)
}

// expect takes the empty text for a value that must be absent.
func expect(t *testing.T, reply document.Value, pointer, want string) {
	t.Helper()
	if got := casetest.LookUp(t, reply, pointer); !document.Equal(got, documenttest.Parse(t, want)) {
		t.Errorf("%s is %s (%s), want %s", pointer, got, got.Kind(), want)
	}
}
