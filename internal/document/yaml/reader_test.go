package yaml_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func TestOrderAndDigitsAreKept(t *testing.T) {
	for text, want := range map[string]string{
		"{z: 1, 80: a, on: b}": `{"z":1,"80":"a","true":"b"}`,
		"[123456789012345678901234567890, -0_99999999999999999999]":      `[123456789012345678901234567890,-99999999999999999999]`,
		"[&a {x: 1, z: 1}, &b {x: 2, w: 2}, {z: 3, <<: [*a, *b], w: 3}]": `[{"x":1,"z":1},{"x":2,"w":2},{"z":3,"x":1,"w":3}]`,
		`{"<<": 1, a: b}`:                      `{"<<":1,"a":"b"}`,
		"a: 1\n\t\n\t# note\nb: 2\n":           `{"a":1,"b":2}`,
		"# one\n\ufeff---\n\ufeffa: 1\nb: 2\n": `{"a":1,"b":2}`,
	} {
		if got := documenttest.Parse(t, text).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestOptionsChangeTheReading(t *testing.T) {
	limits := documenttest.Reader().Limits
	spelling := func(spelling, _ string) string { return spelling }
	for _, c := range []struct {
		reader     yaml.Reader
		text, want string
	}{
		{yaml.Reader{Limits: limits, AsKubectl: true}, "{a: 1, b: 1, a: 2, <<: {b: 3}}", `{"a":2,"b":3}`},
		{yaml.Reader{Limits: limits, KeyName: spelling}, "{on: on, y: 1, 1.10: 2, null: 3}", `{"on":true,"y":1,"1.10":2,"null":3}`},
		{yaml.Reader{Limits: limits, Plain: document.NewString}, "{on: yes, a: .inf}", `{"on":"yes","a":".inf"}`},
		{yaml.Reader{Limits: limits, KeepsRepeats: true}, "{a: 1, b: 1, a: 2}", `{"a":2,"b":1}`},
		{yaml.Reader{Limits: limits, KeepsRepeats: true}, `{"a": {"b": 1, "b": 2}}`, `{"a":{"b":2}}`},
	} {
		got, _, err := c.reader.One(c.text, document.YAML)
		if err != nil || got.String() != c.want {
			t.Errorf("%s: got %s and %v, want %s", c.text, got, err, c.want)
		}
	}
}

var badYAML = []struct {
	text, cause  string
	line, column int
}{
	{"a:\n\tb: 1", "tab", 2, 1},
	{"a: 1\nb:\n  c: d: e", "mapping values", 3, 7},
	{"a: 1\n  b: 2", "mapping values", 2, 4},
	{"a: 1\nb 2\n\n# note\nc: 3", "could not find the ':'", 2, 1},
	{"a:\n  b:1\n  c: 2", "could not find the ':'", 2, 3},
	{"a: 1\nb: \"open\nc: 3\n", "quote that opens here", 2, 4},
	{"a: \"open\nb: 2 # \\d\nc: \"three\"\n", "quote that opens here", 1, 4},
	{"a: 'open\n---\nb: 2'\n", "quote that opens here", 1, 4},
	{"a: [1, 2\nb: 2\nc: 3\n", "[ that opens here", 1, 4},
	{"a: {b: 1,\n  c: 2\n", "{ that opens here", 1, 4},
	{"a: [\n  'b'\n  'c']", "expected ','", 3, 3},
	{"a:\n    b: [1]\n  c: 2", "indentation", 3, 3},
	{"a: 1\n- b", "list item", 2, 1},
	{"a: \"b\" c", "more text follows", 1, 8},
	{`a: "C:\dir"`, "escape", 1, 7},
	{"a: @b", "cannot start", 1, 4},
	{"a: >= 1", "block scalar", 1, 5},
	{"a: 1\r\nb: 2\r\na: 3", `duplicate key "a"`, 3, 1},
	{"a: 1\rb: 2\ra: 3", `duplicate key "a"`, 3, 1},
	{"yes: 1\ntrue: 2", `duplicate key "true"`, 2, 1},
	{"```yaml\na: 1\n```", "Markdown", 1, 1},
	{"a: 1\n<<<<<<< HEAD\nb: 1\n=======\n", "merge conflict", 2, 1},
	{"a:\n  b:\u00a01", "no-break space", 2, 3},
	{"a:\n\u00a0\u00a0b: 1", "no-break space", 2, 1},
	{"a:\u00a01\nb: 2", "no-break space", 1, 1},
	{"// note\n{\n\"a\": 1\n}", "comments", 1, 1},
	{"a: .inf", "infinity", 1, 4},
	{"a: {{ .Values.a }}", "quote text", 1, 5},
	{"~: 1", "key is null", 1, 1},
	{"a: &a [*a]", "contains it", 1, 8},
	{"a: *secret", "names no anchor", 1, 4},
	{"a: {<<: 1}", "merge key", 1, 5},
	{"a: !!int x", "tagged", 1, 4},
	{"a: caf\xe9", "not UTF-8", 1, 7},
	{"a: 1\n---\n---\nb: 2", "second one", 4, 1},
	{"\xff\xfea\x00\x00\xd8", "UTF-16", 1, 2},
	{"\xff\xfe\x00\x00a\x00\x00\x00", "UTF-32", 1, 1},
}

func TestErrorsNameTheLineAtFault(t *testing.T) {
	for _, c := range badYAML {
		_, _, err := documenttest.Reader().One(c.text, document.Unknown)
		if err == nil {
			t.Errorf("%q was read", c.text)
			continue
		}
		got := fault.From(err).Faults[0]
		if !strings.Contains(got.Message, c.cause) || got.Line != c.line || got.Column != c.column {
			t.Errorf("%q: got %q, want %q at %d:%d", c.text, got.Message, c.cause, c.line, c.column)
		}
	}
}

func TestLimitsRefuseSmallTextsOfLargeValues(t *testing.T) {
	bomb := "- &a [x, x, x, x, x, x, x, x]\n" + strings.Repeat("- &b [*a, *a, *a, *a]\n- &a [*b, *b, *b, *b]\n", 20)
	for text, setting := range map[string]string{
		bomb:                            "max-items",
		strings.Repeat("[", 100_000):    "max-nesting",
		strings.Repeat("- ", 100_000):   "max-nesting",
		strings.Repeat("? ", 100_000):   "max-nesting",
		strings.Repeat("\n", 2_000_001): "max-items",
		"- &a x\n" + strings.Repeat("- &b [*a]\n- &a [*b]\n", 300): "max-nesting",
	} {
		_, err := documenttest.Reader().Values(text)
		if err == nil || fault.From(err).Limit != setting {
			t.Errorf("%.40q: got %v, want %s", text, err, setting)
		}
	}
}

func TestTextIsDecodedAsSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8 with a mark": "\ufeffa: 🚀",
		"UTF-16LE":          "\xff\xfea\x00:\x00 \x00\x3d\xd8\x80\xde",
		"UTF-16BE":          "\xfe\xff\x00a\x00:\x00 \xd8\x3d\xde\x80",
		"with no mark":      "a\x00:\x00 \x00\x3d\xd8\x80\xde",
	} {
		if got := documenttest.Parse(t, saved).String(); got != `{"a":"🚀"}` {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

const deployment = `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app.kubernetes.io/name: web # the shop
spec:
  replicas: 3
  template:
    spec:
      containers:
      - name: web
        image: "registry.example.org/shop/web:1.4.2"
        args: [--port, "8080"]
        resources:
          limits:
            cpu: 500m
            memory: 512Mi
`

func BenchmarkRead(b *testing.B) {
	text := strings.Repeat(deployment, 1000)
	reader := documenttest.Reader()
	for name, read := range map[string]func() (any, error){
		"values": func() (any, error) { return reader.Values(text) },
		"nodes":  func() (any, error) { return reader.Parse(text) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := read(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
