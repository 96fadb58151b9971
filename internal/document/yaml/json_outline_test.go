package yaml_test

import (
	"bytes"
	"encoding/json"
	"fmt"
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
