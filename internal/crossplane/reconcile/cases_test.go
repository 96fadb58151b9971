package reconcile_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A file in testdata holds the fields that its requests share, and then the cases. A case is more fields of the
// request, and these:
//
//	name:      what it shows
//	input:     short for a Composition with one step of function-patch-and-transform
//	options:   any of strict, diff, settle, summary and noObjects
//	want:      {pointer: value}, where name=x picks an item of a list; an error is {code, errors}
//	absent:    [pointer]
//	warnings:  every warning's code, but for managed_fields_missing
//	says:      text that the reply holds
func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	if len(files) == 0 {
		t.Fatal("there are no case files")
	}
	for _, file := range files {
		documents := documenttest.ParseFile(t, file)
		for _, c := range documents[1:] {
			t.Run(filepath.Base(file)+"/"+c.Get("name").Str(), func(t *testing.T) {
				checkCase(t, c, render(t, requestOf(t, documents[0], c), optionsOf(c)))
			})
		}
	}
}

func requestOf(t *testing.T, shared, c document.Value) document.Value {
	request := shared
	for key, value := range c.Without("name", "options", "want", "absent", "warnings", "says").Members() {
		request = request.With(key, value)
	}
	if request.Get("composition").Exists() {
		return request.Without("input")
	}
	return request.Without("input").With("composition", pipelineOf(t, request.Get("input")))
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

func optionsOf(c document.Value) wire.Query {
	has := func(option string) bool { return slices.Contains(textsOf(c.Get("options").Items(), ""), option) }
	options := wire.Query{Options: service.Options{Strict: has("strict"), Settle: has("settle"), SkipObjects: has("noObjects")}, Diff: has("diff")}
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

func checkCase(t *testing.T, c, reply document.Value) {
	if reply.Get("code").Exists() && !c.Dig("want", "/code").Exists() {
		t.Fatalf("the render failed: %s", reply)
	}
	for pointer, want := range c.Get("want").Members() {
		expect(t, reply, pointer, want.String())
	}
	for _, pointer := range c.Get("absent").Items() {
		expect(t, reply, pointer.Str(), "")
	}
	got := slices.DeleteFunc(textsOf(reply.Get("warnings").Items(), "code"), func(code string) bool { return code == "managed_fields_missing" })
	if want := textsOf(c.Get("warnings").Items(), ""); !slices.Equal(got, want) {
		t.Errorf("the warnings are %s, want %v", reply.Get("warnings"), want)
	}
	if says := c.Get("says").Str(); !strings.Contains(strings.ReplaceAll(reply.String(), `\"`, `"`), says) {
		t.Errorf("the reply does not say %q: %s", says, reply)
	}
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
			w.Open('{').Key("pointer").String(f.Pointer).Key("message").String(f.Message).Close('}')
		}
		return document.FromWriter(w.Close(']').Close('}'))
	}
	reply.Write(w)
	if err := apispec.Check(s.Limits(), "RenderReply", document.FromWriter(w)); err != nil {
		t.Errorf("the reply breaks its description: %v", err)
	}
	return document.FromWriter(w)
}

func at(v document.Value, pointer string) document.Value {
	tokens, _ := document.SplitPointer(pointer)
	for _, token := range tokens {
		if name, picks := strings.CutPrefix(token, "name="); picks {
			v = v.Item(slices.Index(textsOf(v.Items(), "name"), name))
		} else if i, err := strconv.Atoi(token); err == nil {
			v = v.Item(i)
		} else {
			v = v.Get(token)
		}
	}
	return v
}

// expect takes the empty text for a value that must be absent.
func expect(t *testing.T, reply document.Value, pointer, want string) {
	t.Helper()
	if got := at(reply, pointer); !document.Equal(got, documenttest.Parse(t, want)) {
		t.Errorf("%s is %s (%s), want %s", pointer, got, got.Kind(), want)
	}
}
