package yaml

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// jsonFile finds the places in a text that the JSON reader has read as v. The YAML parser would not do: it
// respells numbers, and refuses some of JSON's escapes and its long keys.
func (r Reader) jsonFile(text string, v document.Value) (*File, error) {
	if err := r.admit(v.Count()); err != nil {
		return nil, err
	}
	w := jsonWalker{text: text, pos: len(text) - len(strings.TrimPrefix(text, document.ByteOrderMark))}
	file := &File{Text: text, Format: document.JSON, Documents: make([]Node, 1)}
	w.item(&file.Documents[0], v)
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
