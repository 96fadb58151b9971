package document_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
	kubectlyaml "sigs.k8s.io/yaml"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func readAsKubectl(t *testing.T, text string) document.Value {
	t.Helper()
	asJSON, err := kubectlyaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatalf("kubectl cannot read %q: %v", text, err)
	}
	return documenttest.Parse(t, string(asJSON))
}

var trickyScalars = strings.Fields(`yes No ON off y N true ~ null Null nil 0 -0 +1 0755 0o644 0x1F 0b101 -0b11 089 1_000 1e3 1E-2 1.10 .5 5. +.5
	1.2.3 1e 0x _1 1_ 1e400 12:30:45 2024-01-15 2024-01-15T10:30:00Z 512Mi 18446744073709551615 -9223372036854775808 = -- . a:b a#b`)

func TestScalarsMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, scalar := range append(trickyScalars, "", `"yes"`, "!!str 1", `!!int "7"`, "!!float 1", "!!binary aGk=", "!custom 3", "|\n  a\n", ">-\n  a\n  b\n") {
		text := "value: " + scalar
		if got, want := documenttest.Parse(t, text), readAsKubectl(t, text); !document.Equal(got, want) {
			t.Errorf("%q: got %s, want %s", scalar, got, want)
		}
	}
}

func TestYAMLKeepsOrderAndDigits(t *testing.T) {
	for text, want := range map[string]string{
		"{z: 1, 80: a, on: b}": `{"z":1,"80":"a","true":"b"}`,
		"[123456789012345678901234567890, -0_99999999999999999999]":      `[123456789012345678901234567890,-99999999999999999999]`,
		"[&a {x: 1, z: 1}, &b {x: 2, w: 2}, {z: 3, <<: [*a, *b], w: 3}]": `[{"x":1,"z":1},{"x":2,"w":2},{"z":3,"x":1,"w":3}]`,
		`{"<<": 1, a: b}`: `{"<<":1,"a":"b"}`,
	} {
		if got := documenttest.Parse(t, text).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

var badYAML = []struct {
	text, cause  string
	line, column int
}{
	{"a:\n\tb: 1", "tab", 2, 1},
	{"a: 1\nb:\n  c: d: e", "mapping values", 3, 7},
	{"a: 1\nb: 2\na: 3", `duplicate key "a"`, 3, 1},
	{"yes: 1\ntrue: 2", `duplicate key "true"`, 2, 1},
	{"```yaml\na: 1\n```", "Markdown", 1, 1},
	{"a:\n  b:\u00a01", "no-break space", 2, 3},
	{"a:\n\u00a0\u00a0b: 1", "no-break space", 2, 1},
	{"a:\u00a01\nb: 2", "no-break space", 2, 2},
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
}

func TestBadYAMLIsExplained(t *testing.T) {
	for _, c := range badYAML {
		t.Run(c.text, func(t *testing.T) {
			_, _, err := documenttest.Reader().One(c.text, document.Unknown)
			assertSyntaxError(t, err, c.cause, c.line, c.column)
		})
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

func toYAML(v document.Value) string {
	text, _ := document.AppendYAML(nil, v, math.MaxInt)
	return string(text)
}

func TestYAMLIsWrittenAsKubectlWritesIt(t *testing.T) {
	const text = `kind: Pod
list:
- a: 1
  b: {}
- - 1.5
  - []
script: |
  one

  two
quoted:
- "yes"
- "0755"
- "12:30"
- "2024-01-15"
- ""
- "a: b"
- " x\n"
plain: --flag=a:b
`
	if got := toYAML(documenttest.Parse(t, text)); got != text {
		t.Errorf("got\n%s", got)
	}
	if _, fits := document.AppendYAML(nil, documenttest.Parse(t, text), 50); fits {
		t.Error("it fits in 50 bytes")
	}
}

func TestKubectlReadsOurYAMLBack(t *testing.T) {
	pieces := rapid.SampledFrom(append(trickyScalars, " ", "\n", "\t", "\r", ": ", " #", "- ", "<<", "?", "'", `"`, `\`, "\u2028", "\u0085", "\ufeff", "---", strings.Repeat("k", 1100)))
	awkward := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) document.Value {
		s := strings.Join(parts, "")
		return document.NewObject(document.Field(s, document.NewArray(document.NewString(s), document.NewObject(document.Field(s, document.NewString(s))))))
	})
	documenttest.Property(t, 2000, rapid.OneOf(awkward, documenttest.Values(3)), func(t *testing.T, v document.Value) {
		if got := readAsKubectl(t, toYAML(v)); !document.Equal(got, v) {
			t.Errorf("%s came back as %s from\n%s", v, got, toYAML(v))
		}
	})
}

// FuzzYAML holds that any text is refused with a known code, or read as a value that survives being written.
func FuzzYAML(f *testing.F) {
	for _, c := range badYAML {
		f.Add(c.text)
	}
	f.Add("a: &x [1, yes, 0x1F, {<<: {k: v}}]\nb: *x\n? c\n: |+\n  text\n\n---\n- !!binary aGk=\n- 'it''s'\n")
	f.Fuzz(func(t *testing.T, text string) {
		reader := documenttest.Reader()
		reader.Limits.Items = 10_000
		documents, _, err := reader.All(text, document.Unknown)
		if err != nil && fault.From(err).Code == fault.Internal {
			t.Fatal(err)
		}
		for _, v := range documents {
			if _, err := documenttest.Reader().JSON(v.String()); err != nil {
				t.Fatalf("%q was read as %s: %v", text, v, err)
			}
			written := toYAML(v)
			if again := toYAML(documenttest.Parse(t, written)); !document.Equal(documenttest.Parse(t, again), documenttest.Parse(t, written)) ||
				v.Count() != documenttest.Parse(t, written).Count() || v.Kind() == document.String && again != written {
				t.Fatalf("%s was written as\n%s\nand then as\n%s", v, written, again)
			}
		}
	})
}

func TestLocatorFindsLines(t *testing.T) {
	locator := document.NewLocator("---\n---\na: 1\n---\n# note\nspec:\n  list:\n  - x\n  - {k/1: v}\n")
	for pointer, want := range map[string][2]int{"": {6, 1}, "/spec/list/0": {8, 5}, "/spec/list/1/k~11": {9, 6}, "/spec/list/7/a": {7, 3}} {
		if line, column := locator.Find(1, pointer); [2]int{line, column} != want {
			t.Errorf("%q is at %d:%d, want %v", pointer, line, column, want)
		}
	}
}
