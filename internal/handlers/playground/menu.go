package playground

import (
	"math"
	"strings"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// menu lists the examples as JSON, each with the text for its editors.
func menu() []byte {
	w := document.NewWriter(nil, math.MaxInt).Open('[')
	for _, e := range examples.All() {
		w.Open('{').Key("name").String(e.Name).Key("title").String(e.Title).Key("description").String(e.Description)
		w.Key("path").String(e.Path).Key("texts").Open('{')
		for _, f := range splitFields(e.Body) {
			w.Key(f.name).String(f.text)
		}
		w.Close('}').Close('}')
	}
	return w.Close(']').Bytes()
}

type field struct{ name, text string }

// splitFields cuts a block mapping into the text of each value, so that its comments and style survive.
func splitFields(body string) (fields []field) {
	for line := range strings.Lines(body) {
		name, rest, isKey := strings.Cut(line, ":")
		if isKey && !strings.ContainsAny(line[:1], " -#") {
			fields = append(fields, field{name: name, text: strings.TrimLeft(rest, " \n")})
		} else if len(fields) > 0 {
			fields[len(fields)-1].text += line
		}
	}
	for i := range fields {
		fields[i].text = dedent(fields[i].text)
	}
	return fields
}

func dedent(text string) string {
	indent := strings.Repeat(" ", indentOf(text))
	return strings.ReplaceAll(strings.TrimPrefix(text, indent), "\n"+indent, "\n")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
