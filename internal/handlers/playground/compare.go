package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Compare takes the texts {before, after}, prints both alike, and answers {before, after, edits}. Each side is
// {lines, places}; an edit [from, to, newFrom, newTo] replaces a half-open range of lines, counted from 0.
// The request may also set the booleans json and hideManagedFields, or asWritten to compare the texts themselves.
func Compare(ctx context.Context, s *service.Service, request document.Value, query wire.Query) (wire.Reply, error) {
	a := aids{limits: s.Limits(), permit: query.Permit}
	before, err := a.printSide(ctx, request, "before")
	if err != nil {
		return wire.Reply{}, err
	}
	after, err := a.printSide(ctx, request, "after")
	if err != nil {
		return wire.Reply{}, err
	}
	edits := lcs.DiffLines(before.withoutCommas(), after.withoutCommas())
	return wire.Reply{Write: func(w *document.Writer) {
		before.write(w.Open('{').Key("before"))
		after.write(w.Key("after"))
		w.Key("edits").Open('[')
		for _, e := range edits {
			w.Open('[').Int(e.Start).Int(e.End).Int(e.ReplStart).Int(e.ReplEnd).Close(']')
		}
		w.Close(']').Close('}')
	}}, nil
}

// side is one document of a comparison, as printed. It is empty if there was none.
type side struct {
	lines  []string
	places []place
	isJSON bool
}

func (a aids) printSide(ctx context.Context, request document.Value, field string) (side, error) {
	text, err := a.text(ctx, request, field)
	if err != nil || text == "" {
		return side{}, err
	}
	isJSON := request.Get("json").IsTrue()
	if request.Get("asWritten").IsTrue() {
		text = strings.ReplaceAll(strings.TrimPrefix(text, document.ByteOrderMark), "\r\n", "\n")
		return a.sideOf(strings.TrimSuffix(text, "\n"), isJSON), nil
	}
	values, _, err := a.reader().All(text, document.Unknown)
	if err != nil {
		return side{}, err
	}
	var all strings.Builder
	for _, value := range values {
		value = document.FromJSON(value.String()) // as a reply has it, so that no spelling counts as a change
		if metadata := value.Get("metadata"); request.Get("hideManagedFields").IsTrue() && metadata.Kind() == document.Object {
			value = value.With("metadata", metadata.Without("managedFields"))
		}
		if text, err = printed(value, isJSON, int(longestText)-all.Len()); err != nil {
			return side{}, err
		}
		all.WriteString(text + "\n")
	}
	return a.sideOf(strings.TrimSuffix(all.String(), "\n"), isJSON), nil
}

func (a aids) sideOf(text string, isJSON bool) side {
	_, places := a.outline(text)
	return side{lines: strings.Split(text, "\n"), places: places, isJSON: isJSON}
}

// printed measures the YAML even for JSON, because that stops early and their indentation grows alike.
func printed(value document.Value, isJSON bool, room int) (string, error) {
	text, fits := yaml.Append(nil, value, room)
	if !fits {
		return "", tooLongToShow()
	}
	if !isJSON {
		return strings.TrimSuffix(string(text), "\n"), nil
	}
	var indented bytes.Buffer
	err := json.Indent(&indented, document.AppendJSON(nil, value), "", "  ")
	return indented.String(), err
}

// withoutCommas keeps a line of JSON from counting as changed when another is added after it.
func (s side) withoutCommas() []string {
	if !s.isJSON {
		return s.lines
	}
	lines := make([]string, len(s.lines))
	for i, line := range s.lines {
		lines[i] = strings.TrimSuffix(line, ",")
	}
	return lines
}

func (s side) write(w *document.Writer) {
	w.Open('{').Key("lines").Open('[')
	for _, line := range s.lines {
		w.String(line)
	}
	w.Close(']').Key("places").Open('[')
	for _, p := range s.places {
		p.write(w)
	}
	w.Close(']').Close('}')
}
