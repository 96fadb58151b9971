package yaml

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// JSONStream returns the objects of a text that holds nothing else, or nil. It is always nil without JSONStreams.
func (r Reader) JSONStream(text string) []document.Value {
	if !r.JSONStreams || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil
	}
	var objects []document.Value
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	for {
		start := decoder.InputOffset()
		_, err := decoder.ReadValue()
		if errors.Is(err, io.EOF) {
			return objects
		}
		object := r.json().JSONOrAbsent(text[start:decoder.InputOffset()])
		if err != nil || object.Kind() != document.Object {
			return nil
		}
		objects = append(objects, object)
	}
}

// jsonFile finds the places in a text that the JSON reader has read as values. The YAML parser would not do: it
// respells numbers, and refuses some of JSON's escapes and its long keys.
func (r Reader) jsonFile(text string, values ...document.Value) (*File, error) {
	count := 0
	for _, v := range values {
		count += v.Count()
	}
	if err := r.admit(count); err != nil {
		return nil, err
	}
	w := jsonWalker{text: text, pos: len(text) - len(strings.TrimPrefix(text, document.ByteOrderMark))}
	file := &File{Text: text, Format: document.JSON, Documents: make([]Node, len(values))}
	for i, v := range values {
		w.item(&file.Documents[i], v)
	}
	return file, nil
}

// jsonWalker goes through a valid text and its value together, so it checks nothing.
type jsonWalker struct {
	text string
	pos  int
}

func (w *jsonWalker) skipSeparators() {
	for c := w.text[w.pos]; c <= ' ' || c == ',' || c == ':'; c = w.text[w.pos] {
		w.pos++
	}
}

func (w *jsonWalker) item(n *Node, v document.Value) {
	w.value(n, v)
	n.Entry = n.Start
	n.Lead = n.Start
}

func (w *jsonWalker) member(n *Node, key string, v document.Value) {
	w.skipSeparators()
	n.Name = key
	n.Entry = w.pos
	n.HasColon = true
	w.pos = closingQuote(w.text, w.pos)
	n.Lead = w.pos + strings.IndexByte(w.text[w.pos:], ':') + 1
	w.pos = n.Lead
	w.value(n, v)
}

func (w *jsonWalker) value(n *Node, v document.Value) {
	w.skipSeparators()
	n.Value = v
	n.Text = v.Text()
	n.Start = w.pos
	switch {
	case v.IsContainer():
		w.container(n)
	case v.Kind() == document.String:
		n.Style = DoubleQuoted
		w.pos = closingQuote(w.text, w.pos) + 1
	default:
		w.pos += len(n.Text)
	}
	n.End = w.pos
}

func (w *jsonWalker) container(n *Node) {
	w.pos++
	n.Children = make([]Node, n.Value.Len())
	n.Style = FlowMap
	if n.Value.Kind() == document.Array {
		n.Style = FlowList
	}
	for i, item := range n.Value.Items() {
		w.item(&n.Children[i], item)
	}
	i := 0
	for key, value := range n.Value.Members() {
		w.member(&n.Children[i], key, value)
		i++
	}
	w.skipSeparators()
	w.pos++
}
