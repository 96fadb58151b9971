package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// editBlock adds and removes whole lines of a block list or mapping.
func (e *editor) editBlock(n *yaml.Node, p *plan) {
	front := e.blockEntries(n, atFront, p.added[atFront])
	first := 0
	if e.text.startsLine(n.Start) {
		e.insert(e.entryStart(n, 0), front)
	} else {
		first = p.firstKept()
		e.editSharedLine(n, p, front)
	}
	for i := first; i < len(n.Children) && e.err == nil; i++ {
		if !p.kept[i] {
			e.delete(e.entryStart(n, i), e.removalEnd(n, p, i))
			continue
		}
		p.belowBlockScalar = e.cautious && contains(&n.Children[i], isBlockScalar)
		if added := p.added[i]; len(added) > 0 {
			e.insert(e.pastEntry(n, i), e.blockEntries(n, i, added))
			e.noteSimple(n.Style == yaml.BlockMap && isSimpleScalar(lastLeaf(&n.Children[i])) && areSimple(added))
		}
	}
}

// editSharedLine edits the front of a collection whose first entry stands after its parent's dash.
func (e *editor) editSharedLine(n *yaml.Node, p *plan, front string) {
	front = strings.TrimLeft(front, " ")
	first := p.firstKept()
	switch {
	case first > 0 && front == "":
		e.delete(n.Start, e.text.skipWhiteSpace(e.removalEnd(n, p, first-1)))
	case first > 0:
		e.splice(n.Start, e.removalEnd(n, p, first-1), front)
	case front != "":
		e.insert(n.Start, front+spaces(int(n.Indent)))
	}
}

// entryStart returns where the lines of an entry start, with the comments directly above it.
// Those at the head of a document are no entry's.
func (e *editor) entryStart(n *yaml.Node, i int) int {
	entry := n.Children[i].Entry
	switch {
	case i > 0:
		return e.text.aboveComments(entry, n.Children[i-1].End)
	case n == &e.file.Documents[e.nth] && isBlock(n):
		return e.text.skipBlanksBack(entry)
	case isBlock(n):
		return e.text.aboveComments(entry, leadEnd(n))
	default:
		return e.text.aboveComments(entry, n.Start)
	}
}

// leadEnd returns the end of what introduces a value: its colon or dash, and its properties.
func leadEnd(n *yaml.Node) int {
	if n.Props != nil {
		return n.Props.End
	}
	return n.Lead
}

// pastEntry returns the start of the line after an entry, and after the comments that stand further in below it.
func (e *editor) pastEntry(n *yaml.Node, i int) int {
	return e.text.pastDeeperComments(e.text.next(n.Children[i].End), int(n.Indent), true)
}

// removalEnd returns the end of the lines that go with an entry.
func (e *editor) removalEnd(n *yaml.Node, p *plan, i int) int {
	child := &n.Children[i]
	end := e.text.next(child.End)
	switch {
	case p.moved[i]:
		return e.pastEntry(n, i)
	case p.belowBlockScalar:
		end = e.pastEntry(n, i)
		for end < len(e.text) && e.text.breakFollows(end) {
			end = e.text.next(end)
		}
		return end
	case isBlock(child):
		return e.text.pastDeeperComments(end, int(n.Indent), false)
	default:
		return end
	}
}

// blockEntries returns the lines of new entries that follow the entry at an index.
func (e *editor) blockEntries(n *yaml.Node, previous int, added []entry) string {
	if len(added) == 0 {
		return ""
	}
	neighbour := &n.Children[max(previous, 0)]
	lineBreak := e.text.breakBefore(e.text.next(neighbour.End))
	layout := e.layoutNear(n)
	quoting := listQuoting(n)
	var out strings.Builder
	for _, a := range added {
		text := a.text
		if text == "" && n.Style == yaml.BlockMap {
			member := document.NewObject(document.Field(a.key, a.value))
			text = e.blockLines(layout, member, int(n.Indent))
		} else if text == "" {
			text = e.blockItem(layout, n, neighbour, quoting, a.value)
		}
		if a.text == "" {
			text = strings.ReplaceAll(text, "\n", lineBreak)
		}
		out.WriteString(text)
		if out.Len() > e.budget.ReplyBytes() {
			e.stop(e.budget.ReplyTooLarge())
			break
		}
	}
	return out.String()
}

// blockItem writes an item as its neighbour is written.
func (e *editor) blockItem(layout yaml.Layout, list, neighbour *yaml.Node, quoting yaml.Style, v document.Value) string {
	dash := spaces(int(list.Indent)) + "- "
	if !e.text.endsLine(neighbour.Lead) {
		dash += spaces(max(e.text.skipBlanks(neighbour.Lead)-neighbour.Lead-1, 0))
	}
	switch {
	case e.isOneLineFlow(neighbour) && v.Kind() == neighbour.Value.Kind():
		return dash + e.flowText(e.flowStyleOf(neighbour), v, "") + "\n"
	case v.Kind() == document.String && quoting != yaml.Plain && !strings.Contains(v.Str(), "\n"):
		return dash + quote(v.Str(), quoting) + "\n"
	default:
		return dash + e.blockLines(layout, v, len(dash))[len(dash):]
	}
}

// blockLines returns a value in block style, as whole lines that are indented to a column.
func (e *editor) blockLines(layout yaml.Layout, v document.Value, column int) string {
	out := []byte(spaces(column))
	if e.err != nil {
		return string(out)
	}
	layout.QuoteLines = e.cautious
	out, fits := layout.Append(out, v, column, e.budget.ReplyBytes())
	if !fits {
		e.stop(e.budget.ReplyTooLarge())
	}
	return string(out)
}

func isBlockScalar(n *yaml.Node) bool { return n.Style.IsBlockScalar() }
