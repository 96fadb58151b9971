package yaml_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
	kubectlyaml "sigs.k8s.io/yaml"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func toYAML(v document.Value) string {
	text, _ := yaml.Append(nil, v, math.MaxInt)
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
	if _, fits := yaml.Append(nil, documenttest.Parse(t, text), 50); fits {
		t.Error("it fits in 50 bytes")
	}
}

func TestKubectlReadsOurYAMLBack(t *testing.T) {
	pieces := rapid.SampledFrom(append(trickyScalars, " ", "\n", "\t", "\r", ": ", " #", "- ", "<<", "?", "'", `"`, `\`, "\u2028", "\u0085", "\ufeff", "---", strings.Repeat("k", 1100)))
	awkward := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) document.Value {
		s := strings.Join(parts, "")
		return document.NewObject(document.Field(s, document.NewArray(document.NewString(s), document.NewObject(document.Field(s, document.NewString(s))))))
	})
	documenttest.Property(t, 2000, rapid.OneOf(awkward, documenttest.Values(3)), func(t *rapid.T, v document.Value) {
		asJSON, err := kubectlyaml.YAMLToJSON([]byte(toYAML(v)))
		if err != nil {
			t.Fatal(err)
		}
		if got := documenttest.Parse(t, string(asJSON)); !document.Equal(got, v) {
			t.Errorf("%s came back as %s from\n%s", v, got, toYAML(v))
		}
	})
}

// FuzzWrite holds that any text is refused with a known code, or read as a value that survives being written.
func FuzzWrite(f *testing.F) {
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
			if _, err := (document.Reader{Limits: reader.Limits}).JSON(v.String()); err != nil {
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
