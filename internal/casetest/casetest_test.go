package casetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

type example struct {
	Expectation
	Request document.Value
	Status  int
}

func TestCasesAddToTheSharedFields(t *testing.T) {
	cases, err := parse[example]("file", "{request: {a: 1, b: 2}, status: 400}\n---\n- {name: x, request: {b: null}, expect: {/a: null}}")
	if err != nil {
		t.Fatal(err)
	}
	c := cases[0].Case
	documenttest.AssertEqual(t, c.Request, "{a: 1, b: null}")
	documenttest.AssertEqual(t, c.Expect["/a"], "null")
	if cases[0].Name != "file/x" || c.Status != 400 {
		t.Errorf("got %+v", cases[0])
	}
}

func TestMistakesInAFileAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"- {name: x, expcet: {/a: 1}}":    "expcet",
		"- {name: x, status: [400, 422]}": "status",
		"- {status: 200}":                 "no name",
		"name: x":                         "a list of cases",
		"[]":                              "a list of cases",
	} {
		if _, err := parse[example]("file", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// failures collects what a check reports.
type failures []string

func (*failures) Helper() {}

func (f *failures) Errorf(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

func (f *failures) Fatalf(format string, args ...any) { f.Errorf(format, args...) }

func TestEachExpectationCanFail(t *testing.T) {
	const text = `{"list": [{"name": "a", "size": 1}]}`
	for expectation, fails := range map[string]bool{
		"expect: {/list/name=a/size: 1}, absent: [/list/1], contains: [size], lacks: [colour]": false,
		"expect: {/list/0/size: 2}":      true,
		"expect: {/list/name=b/size: 1}": true,
		"absent: [/list/0]":              true,
		"absent: [list]":                 true,
		"contains: [colour]":             true,
		"lacks: [size]":                  true,
	} {
		cases, err := parse[example]("file", "- {name: x, "+expectation+"}")
		if err != nil {
			t.Fatal(err)
		}
		var got failures
		cases[0].Case.Check(&got, documenttest.Parse(t, text), text)
		if (len(got) > 0) != fails {
			t.Errorf("%s: got the failures %q", expectation, got)
		}
	}
}
