package yaml

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// An edit looks into few of a text's containers. So those of plain JSON stay text, as a request's do, and get their
// nodes a level at a time.

// outlineJSON returns no file and no error unless the text is plain JSON with containers at its top, and repeats no key.
func (r Reader) outlineJSON(text string, at int) (*File, error) {
	if at = skipJSONSpace(text, at); at == len(text) || text[at] != '{' && text[at] != '[' {
		return nil, nil
	}
	source := &Source{reader: r, text: text, format: document.JSON, hasNodes: true}
	file := &File{Text: text, Masked: text, Format: document.JSON, Source: source}
	source.file = file
	origin := &document.Origin{Source: source}
	arena := new(document.Arena)
	count := 0
	for first := at; at < len(text); at = skipJSONSpace(text, at) {
		if at > first && (!r.JSONStreams || text[first] != '{' || text[at] != '{') {
			return nil, nil
		}
		root := r.json().JSONAt(text, at, origin, arena)
		if !root.Exists() {
			return nil, nil
		}
		file.Documents = append(file.Documents, jsonNode(text, root))
		count += root.Count()
		at = root.EndOffset()
	}
	if err := r.admit(count); err != nil {
		return nil, err
	}
	return file, nil
}

// jsonNode returns the node of a value that JSONAt has read, as that of an item.
func jsonNode(text string, v document.Value) Node {
	n := Node{Value: v, Start: v.Offset(), Entry: v.Offset(), Lead: v.Offset(), Text: v.Text(), isUnread: v.IsContainer()}
	switch v.Kind() {
	case document.Object:
		n.Style, n.End = FlowMap, v.EndOffset()
	case document.Array:
		n.Style, n.End = FlowList, v.EndOffset()
	case document.String:
		n.Style = DoubleQuoted
		fallthrough
	default:
		_, n.End = document.JSONScalar(text, n.Start)
	}
	return n
}

func (n *Node) readJSONChildren() {
	text := SourceOf(n.Value).text
	n.children = make([]Node, 0, n.Value.Len())
	for _, item := range n.Value.Items() {
		n.children = append(n.children, jsonNode(text, item))
	}
	at := n.Start
	for key, value := range n.Value.Members() {
		child := jsonNode(text, value)
		child.Name = key
		child.HasColon = true
		child.Entry = at + strings.IndexByte(text[at:], '"')
		child.Lead = strings.LastIndexByte(text[:child.Start], ':') + 1
		n.children = append(n.children, child)
		at = child.End
	}
}
