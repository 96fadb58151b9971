package yaml_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// spans lists all that an editor knows of some nodes, and of those below them.
func spans(nodes []yaml.Node) string {
	var out strings.Builder
	for i := range nodes {
		n := &nodes[i]
		fmt.Fprintln(&out, n.Name, n.Text, n.Style, n.HasColon, n.Entry, n.Lead, n.Start, n.End, n.Value.Offset(), n.Value)
		out.WriteString(spans(n.Children()))
	}
	return out.String()
}

func TestJSONOnDemandHasTheSameNodes(t *testing.T) {
	documenttest.Property(t, 500, rapid.SliceOfN(documenttest.Objects(3), 1, 3), func(t *rapid.T, documents []document.Value) {
		text := bytes.NewBufferString(rapid.SampledFrom([]string{"", " \n", document.ByteOrderMark}).Draw(t, "start"))
		for _, v := range documents {
			if !rapid.Bool().Draw(t, "indented") {
				text.WriteString(v.String())
			} else if err := json.Indent(text, []byte(v.String()+"\n"), " ", "\t"); err != nil {
				t.Fatal(err)
			}
		}
		read := func(onDemand bool) string {
			reader := documenttest.Reader()
			reader.JSONStreams = true
			reader.OnDemand = onDemand
			file, err := reader.ParseAs(text.String(), document.JSON)
			if err != nil {
				t.Fatal(err)
			}
			return spans(file.Documents)
		}
		if got, want := read(true), read(false); got != want {
			t.Fatalf("%s\ngives\n%s\nwant\n%s", text, got, want)
		}
	})
}

func TestIsJSONOfAcceptsOnlyWhatReadsSo(t *testing.T) {
	reader := documenttest.Reader()
	reader.JSONStreams = true
	documenttest.Property(t, 3000, rapid.SliceOfN(documenttest.Objects(3), 1, 2), func(t *rapid.T, documents []document.Value) {
		var text bytes.Buffer
		for i, v := range documents {
			if err := json.Indent(&text, []byte(v.String()), "", " "); err != nil {
				t.Fatal(err)
			}
			if rapid.Bool().Draw(t, "is still text") {
				documents[i] = document.FromJSON(v.String())
			}
		}
		if !reader.IsJSONOf(text.String(), documents) {
			t.Fatalf("%s is refused", &text)
		}

		at := rapid.IntRange(0, text.Len()-1).Draw(t, "at")
		put := rapid.SampledFrom([]string{"", ",", ":", "0", `"`, "}", "]", "{", " ", "x", "{}"}).Draw(t, "put")
		spoilt := text.String()[:at] + put + text.String()[at+rapid.IntRange(0, 1).Draw(t, "cut"):]
		read, _, err := reader.All(spoilt, document.JSON)
		if reader.IsJSONOf(spoilt, documents) && (err != nil || !slices.EqualFunc(read, documents, document.Equal)) {
			t.Fatalf("%s is taken for %s", spoilt, documents)
		}
	})
}

func TestIsJSONOfRefusesWhatTheReaderWould(t *testing.T) {
	reader := documenttest.Reader()
	reader.JSONStreams = true
	reader.Limits.Nesting = 2
	for name, texts := range map[string][]string{"too deep": {`[[[]]]`}, "a stream with a list": {`{}`, `[]`}} {
		var documents []document.Value
		for _, text := range texts {
			documents = append(documents, document.FromJSON(text))
		}
		if reader.IsJSONOf(strings.Join(texts, "\n"), documents) {
			t.Errorf("%s: accepted", name)
		}
	}
}
