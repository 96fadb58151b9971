package engine_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

func TestAssignments(t *testing.T) {
	type pairs = []engine.Assignment
	for name, c := range map[string]struct {
		assignments  engine.Assignments
		target, want string
	}{
		"a text takes its type from each place": {
			engine.Assignments{Sets: pairs{{Path: "l[*].tag", Text: "1.10"}, {Path: "size", Text: "3"}}},
			"{l: [{tag: a}, {tag: 1.20}]}", "{l: [{tag: '1.10'}, {tag: 1.10}], size: 3}",
		},
		"a label is a string, and a string stays one": {
			engine.Assignments{Sets: pairs{{Path: "a", Text: "1"}, {Path: "b", Text: "1"}, {Path: "metadata.labels.c", Text: "1"}}, Within: "c"},
			`{c: "a: x\nb: 'x'\nmetadata: {labels: {c: x}}"}`, `{c: "a: \"1\"\nb: '1'\nmetadata: {labels: {c: \"1\"}}"}`,
		},
		"where matches by spelling": {
			engine.Assignments{Sets: pairs{{Path: "open", Text: "true"}}, Where: pairs{{Path: "port", Text: "80"}}},
			"{l: [{port: 80}, {port: '80'}, {port: 8}]}", "{l: [{port: 80, open: true}, {port: '80', open: true}, {port: 8}]}",
		},
		"within applies to each": {
			engine.Assignments{Sets: pairs{{Path: "a", Text: "2"}, {Path: "b", Text: "x"}}, Within: "c"},
			`{c: "a: 1 # one\n"}`, `{c: "a: 2 # one\nb: x\n"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			request := service.PatchRequest{Documents: service.Documents{Target: documenttest.Parse(t, c.target)}, Assignments: c.assignments}
			result, err := newService().Patch(t.Context(), request, service.Options{})
			if err != nil {
				t.Fatal(err)
			}
			documenttest.AssertEqual(t, result.Target, c.want)
		})
	}
}

func TestAssignmentsRunAfterTheSpecAndUnderItsGuards(t *testing.T) {
	request := service.PatchRequest{
		Spec:        documenttest.Parse(t, "[{type: Set, toFieldPath: a, value: 1}]"),
		Assignments: engine.Assignments{Sets: []engine.Assignment{{Path: "a", Text: "2"}, {Path: "b", Text: "2"}}},
		AllowWrites: document.NewArray(document.NewString("a")),
	}
	_, err := newService().Patch(t.Context(), request, service.Options{})
	if err == nil || fault.From(err).Code != fault.ForbiddenWrite || fault.From(err).Faults[0].Pointer != "/set/1" {
		t.Errorf("got %v, want a forbidden write at /set/1", err)
	}
}

func newService() *service.Service { return service.New(service.Config{Limits: limit.Defaults()}) }
