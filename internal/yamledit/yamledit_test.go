package yamledit_test

import (
	"math"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

func parse(t *testing.T, text string) *yaml.Node {
	t.Helper()
	nodes, err := document.Reader{Limits: documenttest.Reader().Limits}.YAMLNodes(text)
	if err != nil {
		t.Fatalf("parsing %q: %v", text, err)
	}
	return nodes[0]
}

func printed(doc *yaml.Node) string {
	out, _ := yamledit.Append(nil, doc, math.MaxInt)
	return string(out)
}

func updated(t *testing.T, text string, after document.Value) string {
	t.Helper()
	doc, editor := parse(t, text), yamledit.Editor{Budget: documenttest.Budget()}
	if editor.Update(doc.Content[0], documenttest.Parse(t, text), after); editor.Err() != nil {
		t.Fatal(editor.Err())
	}
	return printed(doc)
}

const everyStyle = `# about the file

# about a
a: 1 # one
b: # a list
# the first
- 'single' # quoted
- "double\t"
- - nested
  - &n 0x1F
- # inside
  k: *n
  empty:
  # foot of the item
c: &map
  flow: {x: [1, 'a,b', http://h], z: {}} # after
  tagged: !!str 80
  custom: !Ref name
  # foot of c
d:
  <<: *map
  literal: | # on a block
    rocket 🚀
      indented

    end
  leading: |2-
      space
  blank: |

    first
  kept: |+
    text

  folded: >
    one

    two
      three
    four
  spread: [
      a, # first
      b,
      ]
`

func TestPrintingChangesNothing(t *testing.T) {
	if got := printed(parse(t, everyStyle)); got != everyStyle {
		t.Errorf("got\n%s", got)
	}
}

func TestUpdate(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"a changed field keeps its comment, quotes and anchor",
			"a: &x 'old' # why\nb: *x\n", `{a: new, b: old}`, "a: &x 'new' # why\nb: *x\n"},
		{"a new type loses the quotes", "a: '1' # why\n", `{a: 2}`, "a: 2 # why\n"},
		{"a string that looks like a boolean gains them", "a: x\n", `{a: "yes"}`, "a: \"yes\"\n"},
		{"an equal value keeps its spelling", "a: 0x10\non: yes\n", `{a: 16, on: true, b: 1}`, "a: 0x10\non: yes\nb: 1\n"},
		{"a scalar becomes a map", "a: x # why\n", `{a: {b: 1}}`, "a: # why\n  b: 1\n"},
		{"an empty map fills as a block", "a: {}\nb: {c: 1}\n", `{a: {x: 1}, b: {c: 1, d: "2,3"}}`, "a:\n  x: 1\nb: {c: 1, d: '2,3'}\n"},
		{"comments follow named items",
			"l:\n- name: a # A\n- name: b # B\n", `{l: [{name: new}, {name: b, x: 1}, {name: a}]}`,
			"l:\n- name: new\n- name: b # B\n  x: 1\n- name: a # A\n"},
		{"comments follow an only item", "l:\n- name: a # A\n", `{l: [{name: new}, {name: a}]}`, "l:\n- name: new\n- name: a # A\n"},
		{"comments follow scalars", "l:\n- a # A\n- b # B\n", `{l: [b]}`, "l:\n- b # B\n"},
		{"a write through an alias leaves the anchor alone",
			"a: &x {k: 1}\nb: *x\n", `{a: {k: 1}, b: {k: 2}}`, "a: &x {k: 1}\nb:\n  k: 2\n"},
		{"an alias that changes with its anchor stays", "a: &x 1\nb: *x\n", `{a: 2, b: 2}`, "a: &x 2\nb: *x\n"},
		{"a removed anchor moves to its alias", "a: &x 1\nb: *x\nc: *x\n", `{b: 1, c: 1}`, "b: &x 1\nc: *x\n"},
		{"a merged key is overridden",
			"a: &x {k: 1, m: 1}\nb:\n  <<: *x\n", `{a: {k: 1, m: 1}, b: {k: 2, m: 1}}`, "a: &x {k: 1, m: 1}\nb:\n  <<: *x\n  k: 2\n"},
		{"removing a merged key spells out the rest",
			"a: &x {k: 1, m: 1}\nb:\n  <<: *x\n", `{a: {k: 1, m: 1}, b: {m: 1}}`, "a: &x {k: 1, m: 1}\nb:\n  m: 1\n"},
	} {
		if got := updated(t, c.before, documenttest.Parse(t, c.after)); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
	}
}

func TestAnUpdatedDocumentReadsAsItsNewValue(t *testing.T) {
	documenttest.Property(t, 1000, rapid.SliceOfN(documenttest.Objects(3), 2, 2), func(t *testing.T, pair []document.Value) {
		before, after := document.NewObject().With("root", pair[0]), document.NewObject().With("root", pair[1])
		block, _ := document.AppendYAML(nil, before, math.MaxInt)
		for _, text := range []string{string(block), printedInFlow(t, string(block))} {
			if got := updated(t, text, after); !document.Equal(documenttest.Parse(t, got), after) {
				t.Errorf("%s\nbecame\n%s\nwant %s", text, got, after)
			}
		}
	})
}

func printedInFlow(t *testing.T, text string) string {
	doc := parse(t, text)
	doc.Content[0].Content[1].Style = yaml.FlowStyle
	return printed(doc)
}

func TestAnyTextFitsAnyStyle(t *testing.T) {
	const styles = "l:\n- 'a'\n- \"a\"\n- |\n  a\n- >\n  a\n- !!str a\n- k: |\n    a\n- ['a', !!str a]\n"
	texts := rapid.StringOfN(rapid.SampledFrom([]rune("a1 \n\n\t'\"#:-,[?\\\r\x1b\u0085\u2028🚀")), 0, 8, -1)
	documenttest.Property(t, 3000, texts, func(t *testing.T, text string) {
		doc, s := parse(t, styles), document.NewString(text)
		eachScalar(yamledit.Field{Value: doc.Content[0]}, func(f yamledit.Field) {
			f.SetText(text, document.String)
			f.SetComment(text)
		})
		want := document.NewArray(s, s, s, s, s, document.NewObject().With("k", s), document.NewArray(s, s))
		if got := printed(doc); !document.Equal(documenttest.Parse(t, got).Get("l"), want) {
			t.Errorf("%q became\n%s", text, got)
		}
	})
}

func eachScalar(field yamledit.Field, visit func(yamledit.Field)) {
	if _, isScalar := field.Scalar(); isScalar {
		visit(field)
	}
	for _, child := range field.Children() {
		eachScalar(child, visit)
	}
}

func TestALongKeyIsMarked(t *testing.T) {
	long := document.NewObject().With(strings.Repeat("k", 2000), document.NewArray(document.NewInt(1)))
	after := document.NewObject().With("block", long).With("flow", long)
	documenttest.AssertEqual(t, after, updated(t, "block:\n  a: 1\nflow: {a: 1}\n", after))
}

func TestPrintingStopsAtItsLimit(t *testing.T) {
	doc := parse(t, "a:\n"+strings.Repeat("- item\n", 1000))
	if out, fits := yamledit.Append(nil, doc, 100); fits || len(out) > 200 {
		t.Errorf("got %d bytes, fits: %t", len(out), fits)
	}
}
