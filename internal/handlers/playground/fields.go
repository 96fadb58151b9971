package playground

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// A document with more fields than this is no request.
const mostFields = 32

// fieldsOf returns the text for the editor of each field of a request: as it is written, where that stands alone.
func (a aids) fieldsOf(text string, request document.Value) []field {
	written := splitFields(text)
	var fields []field
	for name, value := range request.Members() {
		f := field{name: editorOf(name)}
		if at := slices.IndexFunc(written, func(w field) bool { return w.name == name }); at >= 0 {
			f.text = written[at].text
		}
		if alone, _, err := a.reader().One(f.text, document.Unknown); err != nil || !document.Equal(alone, value) {
			f.text = textOf(value)
		}
		if name == "targetText" || strings.Contains(value.Str(), "\n") { // a file or a stream, in a string
			f.text = value.Str()
		}
		fields = append(fields, f)
	}
	return fields
}

func editorOf(field string) string { return strings.TrimSuffix(field, "Text") }

func textOf(v document.Value) string {
	if text, fits := yaml.Append(nil, v, 2*v.Size()+4096); fits {
		return string(text)
	}
	return v.String() + "\n"
}

func writeFields(w *document.Writer, fields []field) {
	w.Open('[')
	for _, f := range fields {
		w.Open('{').Key("name").String(f.name).Key("text").String(f.text).Close('}')
	}
	w.Close(']')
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
