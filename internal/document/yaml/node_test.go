package yaml_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

const everyStyle = `%TAG !e! tag:example.org,2000:
---
plain: one
  two # note
single: 'it''s'
double: !e!text "a\tb \
  c"
empty: # nothing
literal: |+ # note
  text

folded: &f >2-
   a
  b

? explicit
: - - 1
  - *f
flow: &m {k: [1, a: b, {c}], "q":2}
merged:
  <<: [*m]
  own: 0x1F
...
--- [last]
`

func parse(t *testing.T, text string) *yaml.File {
	t.Helper()
	file, err := documenttest.Reader().Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestSpansAreExact(t *testing.T) {
	for text, spans := range map[string]map[string]string{
		everyStyle: {
			"/plain": "one\n  two", "/single": "'it''s'", "/double": "\"a\\tb \\\n  c\"", "/empty": "",
			"/literal": "|+ # note\n  text\n", "/folded": ">2-\n   a\n  b", "/explicit": "- - 1\n  - *f", "/explicit/0": "- 1",
			"/flow/k": "[1, a: b, {c}]", "/flow/k/1": "a: b", "/merged/q": "2", "/merged/own": "0x1F",
		},
		"\ufeff{ \"a\\\\\" :\t[1.50 , \"\\/\\\"\"],\r\n\"b\":{}}": {`/a\/0`: "1.50", `/a\/1`: `"\/\""`, "/b": "{}"},
	} {
		root := &parse(t, text).Documents[0]
		for pointer, want := range spans {
			tokens, _ := document.SplitPointer(pointer)
			node := root.At(root.Value.PathOf(tokens))
			if got := text[node.Start:node.End]; got != want {
				t.Errorf("%s is %q, want %q", pointer, got, want)
			}
		}
		checkSpans(t, text)
	}
}

// checkSpans holds that the nodes of a text nest and come in order, and that a quoted scalar's bytes mean its text.
func checkSpans(t *testing.T, text string) {
	t.Helper()
	reader := documenttest.Reader()
	reader.Limits.Items = 10_000
	file, err := reader.Parse(text)
	if err != nil {
		return
	}
	var check func(nodes []yaml.Node, start, end int)
	check = func(nodes []yaml.Node, start, end int) {
		for _, n := range nodes {
			if start > n.Entry || n.Entry > n.Lead || n.Lead > n.Outset() || n.Outset() > n.Start || n.Start > n.End || n.End > end {
				t.Fatalf("%q: %+v is not within %d to %d", text, n, start, end)
			}
			if n.Style == yaml.SingleQuoted && documenttest.Parse(t, text[n.Start:n.End]).Str() != n.Text {
				t.Fatalf("%q: %+v has other bytes", text, n)
			}
			check(n.Children(), n.Start, n.End)
			start = n.End
		}
	}
	check(file.Documents, 0, len(text))

	reader.OnDemand = true
	onDemand, err := reader.Parse(text)
	if err != nil || outline(onDemand.Documents) != outline(file.Documents) {
		t.Fatalf("%q: on demand its nodes are\n%s\nand not\n%s\n%v", text, outline(onDemand.Documents), outline(file.Documents), err)
	}
}

func outline(nodes []yaml.Node) string {
	var out strings.Builder
	for _, n := range nodes {
		fmt.Fprintln(&out, n.Name, n.Value, n.Value.Offset(), n.Value.Tag(), n.Text, n.Style, n.Indent, n.HasColon, n.Anchor(), n.Tag(),
			n.Entry, n.Lead, n.Start, n.End, outline(n.Children()))
	}
	return out.String()
}

func TestFindPlacesPointers(t *testing.T) {
	file := parse(t, "---\n---\na: 1\n---\n# note\nspec:\n  list: &l\n  - x\n  - {k/1: v}\n  same: *l\n")
	for pointer, want := range map[string][2]int{
		"": {6, 1}, "/spec/list/0": {8, 5}, "/spec/list/1/k~11": {9, 6}, "/spec/list/7/a": {7, 3}, "/spec/same/0": {8, 5},
	} {
		if line, column := file.Find(1, pointer); [2]int{line, column} != want {
			t.Errorf("%q is at %d:%d, want %v", pointer, line, column, want)
		}
	}
}

// A reading with all its nodes takes no shortcut for simple lines, so it is the measure of one that does.
func TestSimpleLinesReadAsAnyOther(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 5000 {
		var text strings.Builder
		for range 1 + r.IntN(4) {
			text.WriteString(pick("", "", "", "  ", "- ", "\t") + pick("a: ", "b: ", "name: ", "on: ", "1.10: ", "c:", "d:  ", "", "# "))
			text.WriteString(pick("x", "x:1", "x:", "x#y", "x #y", "1.10", "3", "yes", "null", ".inf", `x"\`, "é", "-x", "", "[x]"))
			text.WriteString(pick("\n", "\n", "\n", "\n\n", "\r\n"))
		}
		checkSpans(t, text.String())
	}
}
