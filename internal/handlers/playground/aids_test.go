package playground

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

var patchbay = service.New(service.Config{Limits: limit.Defaults()})

func parse(t *testing.T, text string) document.Value {
	t.Helper()
	v, _, err := yaml.Reader{Limits: patchbay.Limits()}.One(text, document.Unknown)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func ask(t *testing.T, call wire.Operation, request string) document.Value {
	t.Helper()
	reply, err := call(t.Context(), patchbay, parse(t, request), wire.Query{})
	if err != nil {
		t.Fatal(err)
	}
	w := document.NewWriter(nil, math.MaxInt)
	reply.Write(w)
	return document.FromWriter(w)
}

// spans lists the leaves of a place as "path first-last".
func spans(path string, place document.Value) (leaves []string) {
	for _, member := range place.Get("members").Items() {
		leaves = append(leaves, spans(path+"/"+member.Get("name").Str(), member)...)
	}
	for i, item := range place.Get("items").Items() {
		leaves = append(leaves, spans(fmt.Sprintf("%s/%d", path, i), item)...)
	}
	if leaves == nil {
		leaves = []string{fmt.Sprintf("%s %s-%s", path, place.Get("first"), place.Get("last"))}
	}
	return leaves
}

func TestOutline(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		list bool
		want string
	}{
		"block":               {text: "# note\na:\n  b: 1\n\nc:\n- x\n- z: 2\n", want: "0/a/b 3-3, 0/c/0 6-6, 0/c/1/z 7-7"},
		"flow":                {text: "a: {b: 1,\n        c: [x,\n  z]}\n", want: "0/a/b 1-1, 0/a/c/0 2-2, 0/a/c/1 3-3"},
		"JSON with tabs":      {text: "{\n\t\"a\": [\n\t\t1\n\t],\n\t\"b\": 2\n}", want: "0/a/0 3-3, 0/b 5-5"},
		"long scalars":        {text: "- a: |\n    x\n\n    z\n  b: x\n    z\n- >\n  x\n- 1\n", want: "0/0/a 1-4, 0/0/b 5-6, 0/1 7-8, 0/2 9-9"},
		"alias":               {text: "a: &x {b: 1}\nc: *x\n", want: "0/a/b 1-1, 0/c 2-2"},
		"keys as kubectl has": {text: "on: 1\n'off': 2\n", want: "0/true 1-1, 0/off 2-2"},
		"stream":              {text: "---\n---\na: 1\n---\nb: 2\n", want: "0/a 3-3, 1/b 5-5"},
		"list field":          {text: "- a: 1\n- b: 2\n---\nkind: List\nitems:\n- c: 3\n---\nitems: [4]\n", list: true, want: "0/a 1-1, 1/b 2-2, 2/c 6-6, 3/items/0 8-8"},
		"broken":              {text: "a: [", want: ""},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for i, outline := range ask(t, Outline, fmt.Sprintf("{text: %q, list: %t}", c.text, c.list)).Items() {
				got = append(got, spans(fmt.Sprint(i), outline.Get("place"))...)
			}
			if got := strings.Join(got, ", "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestOutlineFindsTheLinesOfAString(t *testing.T) {
	for text, want := range map[string]string{
		"t: | # a\n  a: 1\n  a: 2\n":                      "[2,3]",
		`t: "a: 1\na: 2\n"`:                               "[1,1]",
		"t: \"a: \\\"1\\\"\\nb:\\\n  \\ 2\\n\\\n  a: 3\"": "[1,1,3]",
		"t: 'a: 1\n\n  b: ''2''\n\n  a: 3'":               "[1,3,5]",
		"t: >\n  a\n  b\n\n  a\n":                         "[2,5]",
	} {
		outline := ask(t, Outline, fmt.Sprintf("{text: %q}", text)).Item(0)
		if got := outline.Dig("place", "members").Item(0).Get("lines").String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOutlineSplitsARequest(t *testing.T) {
	for text, want := range map[string]string{
		"# title\nsource:\n  a: 1 # mine\ntargetText: |\n  b: 1.10\n": `[{"name":"source","text":"a: 1 # mine\n"},{"name":"target","text":"b: 1.10\n"}]`,
		`{"source": {"a": 12345678901234567891}}`:                     `[{"name":"source","text":"a: 12345678901234567891\n"}]`,
		"source: &a {a: 1}\ntarget: *a\n":                             `[{"name":"source","text":"&a {a: 1}\n"},{"name":"target","text":"a: 1\n"}]`,
	} {
		if got := ask(t, Outline, fmt.Sprintf("{text: %q, fields: true}", text)).Item(0).Get("fields").String(); got != want {
			t.Errorf("%q\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct{ request, lines, edits string }{
		"style is no change": {
			`{before: "{a: 'x', b: [1]} # note", after: '{"a":"x","b":[1]}'}`, `["a: x","b:","- 1"]`, `[]`},
		"digits and order survive": {
			`{before: "b: 1", after: '{"b":12345678901234567890123,"80":1}'}`, `["b: 12345678901234567890123","\"80\": 1"]`, `[[0,1,0,2]]`},
		"nothing before": {
			`{before: "", after: '{"a":1}'}`, `["a: 1"]`, `[[0,0,0,1]]`},
		"a comma is no change": {
			`{before: "a: 1", after: '{"a":1,"b":2}', json: true}`, `["{","  \"a\": 1,","  \"b\": 2","}"]`, `[[2,2,2,3]]`},
		"without managedFields": {
			`{before: "metadata: {name: a}", after: '{"metadata":{"name":"a","managedFields":[]}}', hideManagedFields: true}`, `["metadata:","  name: a"]`, `[]`},
	} {
		t.Run(name, func(t *testing.T) {
			reply := ask(t, Compare, c.request)
			if lines, edits := reply.Dig("after", "lines").String(), reply.Get("edits").String(); lines != c.lines || edits != c.edits {
				t.Errorf("got  %s %s\nwant %s %s", lines, edits, c.lines, c.edits)
			}
		})
	}
}

func TestAidsRefuse(t *testing.T) {
	deepAndWide := strings.Repeat("[", 400) + strings.Repeat("1,", 5000) + "1" + strings.Repeat("]", 400)
	for name, c := range map[string]struct {
		call    wire.Operation
		request string
		want    fault.Code
	}{
		"no text":                {Outline, `{"text": 1}`, fault.InvalidRequest},
		"a long text":            {Outline, `{"text": "` + strings.Repeat("a", int(longestText)+1) + `"}`, fault.LimitExceeded},
		"a broken side":          {Compare, `{"before": "a: [", "after": "1"}`, fault.MalformedBody},
		"one that prints widely": {Compare, `{"before": "", "json": true, "after": "` + deepAndWide + `"}`, fault.LimitExceeded},
	} {
		if _, err := c.call(t.Context(), patchbay, parse(t, c.request), wire.Query{}); err == nil || fault.From(err).Code != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}
