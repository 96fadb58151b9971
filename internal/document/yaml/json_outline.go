package yaml

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// An edit looks into few of a text's containers. So those of plain JSON stay text, as a request's do, and get their
// nodes a level at a time.

// outlineJSON returns no file and no error unless the text is plain JSON with containers at its top, and repeats no key.
func (r Reader) outlineJSON(text string, at int) (*File, error) {
	if !opensLikeJSON(text[at:]) {
		return nil, nil
	}
	source := &Source{reader: r, text: text, format: document.JSON, hasNodes: true}
	roots := r.json().JSONContainers(text, at, &document.Origin{Source: source})
	if len(roots) == 0 || !r.mayStream(roots) {
		return nil, nil
	}
	source.file = &File{Text: text, Masked: text, Format: document.JSON, Source: source, Documents: make([]Node, len(roots))}
	count := 0
	for i, root := range roots {
		source.file.Documents[i].setJSON(text, root)
		count += root.Count()
	}
	if err := r.admit(count); err != nil {
		return nil, err
	}
	return source.file, nil
}

// mayStream reports whether one JSON text may hold these values, one after another.
func (r Reader) mayStream(roots []document.Value) bool {
	isNoObject := func(root document.Value) bool { return root.Kind() != document.Object }
	return len(roots) <= 1 || r.JSONStreams && !slices.ContainsFunc(roots, isNoObject)
}

// IsJSONOf is true only if a text is plain JSON that reads as some documents. It is false too if it has their keys in
// another order, or their numbers in another spelling.
func (r Reader) IsJSONOf(text string, documents []document.Value) bool {
	text = strings.TrimPrefix(text, document.ByteOrderMark)
	at := 0
	for _, v := range documents {
		if at = v.MatchJSON(text, at); at < 0 || v.Depth() > r.Limits.Nesting+r.Envelope {
			return false
		}
	}
	return document.SkipJSONSpace(text, at) == len(text) && r.mayStream(documents)
}

// setJSON makes an empty node that of a value from JSONContainers, as an item.
func (n *Node) setJSON(text string, v document.Value) {
	n.Value = v
	n.Start, n.Entry, n.Lead = v.Offset(), v.Offset(), v.Offset()
	n.isUnread = v.IsContainer()
	switch v.Kind() {
	case document.Object:
		n.Style, n.End = FlowMap, v.EndOffset()
	case document.Array:
		n.Style, n.End = FlowList, v.EndOffset()
	case document.String:
		n.Style, n.Text = DoubleQuoted, v.Text()
		n.End = closingQuote(text, n.Start) + 1
	default:
		n.Text = v.Text()
		n.End = n.Start + len(n.Text)
	}
}

func (n *Node) readJSONChildren() {
	text := SourceOf(n.Value).text
	n.children = make([]Node, n.Value.Len())
	for i, item := range n.Value.Items() {
		n.children[i].setJSON(text, item)
	}
	at := n.Start
	rest := n.children
	for key, value := range n.Value.Members() {
		child := &rest[0]
		rest = rest[1:]
		child.setJSON(text, value)
		child.Name = key
		child.HasColon = true
		child.Entry = at + strings.IndexByte(text[at:], '"')
		child.Lead = strings.LastIndexByte(text[:child.Start], ':') + 1
		at = child.End
	}
}
