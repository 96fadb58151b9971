package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// editBlock adds and removes whole lines of a block list or mapping.
func (e *editor) editBlock(n *yaml.Node, p *plan) {
	front := e.blockEntries(n, atFront, p.addedAfter(atFront))
	first := 0
	if e.text.startsLine(n.Start) {
		e.insert(e.text.entryStart(n, 0), front)
	} else {
		first = p.firstKept()
		e.editSharedLine(n, p, front)
	}
	for i := first; i < len(n.Children()) && e.err == nil; i++ {
		if !p.kept[i] {
			e.delete(e.text.entryStart(n, i), e.removalEnd(n, p, i))
			continue
		}
		p.belowBlockScalar = e.cautious && contains(&n.Children()[i], isBlockScalar)
		if added := p.addedAfter(i); len(added) > 0 {
			e.insert(e.pastEntry(n, i), e.blockEntries(n, i, added))
			e.noteSimple(n.Style == yaml.BlockMap && isSimpleScalar(lastLeaf(&n.Children()[i])) && areSimple(added))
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
func (l lines) entryStart(n *yaml.Node, i int) int {
	entry := n.Children()[i].Entry
	switch {
	case i > 0:
		return l.aboveComments(entry, n.Children()[i-1].End)
	case isBlockRoot(n):
		return l.skipBlanksBack(entry)
	case isBlock(n):
		return l.aboveComments(entry, leadEnd(n))
	default:
		return l.aboveComments(entry, n.Start)
	}
}

// isBlockRoot goes by the lack of a colon or dash before a block collection.
func isBlockRoot(n *yaml.Node) bool { return isBlock(n) && n.Entry == n.Lead }

// leadEnd returns the end of what introduces a value: its colon or dash, and its properties.
func leadEnd(n *yaml.Node) int {
	if n.Props != nil {
		return n.Props.End
	}
	return n.Lead
}

// pastEntry returns the start of the line after an entry, and after the comments that stand further in below it.
func (e *editor) pastEntry(n *yaml.Node, i int) int {
	return e.text.pastDeeperComments(e.text.next(n.Children()[i].End), int(n.Indent), true)
}

// removalEnd returns the end of the lines that go with an entry.
func (e *editor) removalEnd(n *yaml.Node, p *plan, i int) int {
	child := &n.Children()[i]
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
	neighbour := &n.Children()[max(previous, 0)]
	lineBreak := e.text.breakBefore(e.text.next(neighbour.End))
	e.layout = e.layoutNear(n)
	var out strings.Builder
	for _, a := range added {
		if e.err != nil {
			break
		}
		text := a.text
		if text == "" {
			p := e.newPart(a.key, n.Style == yaml.BlockList, a.value)
			e.entry(p, e.tasteBeside(n, neighbour, a.value), int(n.Indent), false)
			text = strings.ReplaceAll(e.take(), "\n", lineBreak)
		}
		out.WriteString(text)
		if out.Len() > e.budget.ReplyBytes() {
			e.stop(e.budget.ReplyTooLarge())
		}
	}
	return out.String()
}

// tasteBeside has a new item written as its neighbour is.
func (e *editor) tasteBeside(n, neighbour *yaml.Node, v document.Value) taste {
	var like taste
	if n.Style != yaml.BlockList {
		return like
	}
	if !strings.Contains(v.Str(), "\n") {
		like.quoting = listQuoting(n)
	}
	if !e.text.endsLine(neighbour.Lead) {
		like.gap = spaces(e.text.skipBlanks(neighbour.Lead) - neighbour.Lead)
	}
	if e.isOneLineFlow(neighbour) && v.Kind() == neighbour.Value.Kind() {
		like.brackets = new(e.flowStyleOf(neighbour))
	}
	return like
}

func isBlockScalar(n *yaml.Node) bool { return n.Style.IsBlockScalar() }
