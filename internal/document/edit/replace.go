package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// replacement is the text of a new value, in two parts so that a line comment can stay between them.
type replacement struct {
	first string // for the line of the old value; empty if the new one starts below it
	rest  string // whole lines
}

// replace writes a value in the place of a node. The node's anchor and its line comment stay.
func (e *editor) replace(n *yaml.Node, v document.Value) {
	for i := range n.Children {
		e.noteRemovedAnchors(&n.Children[i])
	}
	keepsTag := tagFits(n, v)
	if keepsTag && e.editBlockScalar(n, v) {
		return
	}
	r := e.spell(n, v, keepsTag)
	if !keepsTag {
		e.removeTag(n, r)
	}
	switch {
	case e.lacksColon(n) && !e.inFlow():
		line := strings.TrimRight(spaces(int(e.parent().Indent))+": "+r.first, " ")
		at := e.text.next(n.End)
		e.insert(at, e.text.withBreaks(line+"\n"+r.rest, at))
	case isBlock(n):
		e.replaceBlock(n, r)
	case n.Style.IsBlockScalar():
		e.rewritten = n
		e.replaceToken(n, e.headerEnd(n), r.first)
		e.splice(e.text.next(n.Start), e.text.next(n.End), e.text.withBreaks(r.rest, e.text.next(n.Start)))
	case r.rest == "":
		e.replaceToken(n, n.End, e.text.withBreaks(r.first, n.Start))
		e.noteSimple(e.parent() != nil && isSimpleScalar(n) && !v.IsContainer() && isSimpleValue(v))
	default:
		e.replaceToken(n, n.End, r.first)
		e.insert(e.text.next(n.End), e.text.withBreaks(r.rest, e.text.next(n.End)))
	}
}

func (e *editor) lacksColon(n *yaml.Node) bool {
	return e.parent() != nil && e.parent().Style.IsMap() && !n.HasColon
}

// replaceToken puts text in the place of a node's own, up to end.
func (e *editor) replaceToken(n *yaml.Node, end int, text string) {
	start := n.Start
	switch {
	case text == "":
		start = e.text.skipBlanksBack(start)
	case e.lacksColon(n):
		text = ": " + text
	case start == end:
		text = " " + text
	}
	if e.text[end] == '#' {
		text += " "
	}
	e.splice(start, end, text)
}

func (e *editor) replaceBlock(n *yaml.Node, r replacement) {
	if e.parent() == nil || !e.text.startsLine(n.Start) {
		end := e.text.next(n.End)
		e.splice(n.Start, end, e.text.withBreaks(r.first+"\n"+r.rest, end))
		return
	}
	if r.first != "" {
		e.insert(leadEnd(n), " "+r.first)
	}
	start := e.entryStart(n, 0)
	e.insert(start, e.text.withBreaks(r.rest, start))
	p := newPlan(n)
	e.editBlock(n, &p)
}

// spell returns the text of a value for the place of a node, in that node's style where it can be.
func (e *editor) spell(n *yaml.Node, v document.Value, keepsTag bool) replacement {
	model := n.Resolved()
	switch {
	case !v.IsContainer():
		if text, isOneLine := e.scalar(model, v, keepsTag && n.Tag() != ""); isOneLine {
			return replacement{first: text}
		}
	case e.inFlow():
		return replacement{first: e.flowText(e.flowStyleAt(n), v, e.text.indentation(n.Entry))}
	case v.Len() == 0:
		return replacement{first: v.String()}
	case e.isOneLineFlow(model):
		return replacement{first: e.flowText(e.flowStyleOf(model), v, "")}
	}
	layout := e.layoutNear(n)
	column := e.columnBelow(layout, v)
	if v.IsContainer() && !e.collectionCanStartAt(n) {
		return replacement{rest: e.blockLines(layout, v, column)}
	}
	if v.IsContainer() {
		column = max(n.Start-e.text.start(n.Start), 0)
	}
	if v.IsContainer() && n.Start == n.End {
		column++
	}
	first, rest, _ := strings.Cut(e.blockLines(layout, v, column)[column:], "\n")
	return replacement{first: first, rest: rest}
}

// columnBelow returns the column of a value that starts on the line below its key or dash.
func (e *editor) columnBelow(layout yaml.Layout, v document.Value) int {
	switch parent := e.parent(); {
	case parent == nil:
		return 0
	case parent.Style == yaml.BlockList:
		return int(parent.Indent) + len("- ")
	default:
		return int(parent.Indent) + layout.IndentOf(v)
	}
}

// collectionCanStartAt reports whether the first entry of a block collection can stand where a node does.
func (e *editor) collectionCanStartAt(n *yaml.Node) bool {
	parent := e.parent()
	if isBlock(n) {
		return parent == nil || !e.text.startsLine(n.Start)
	}
	if n.Start < n.End && e.text.startsLine(n.Start) {
		return true
	}
	return parent != nil && parent.Style == yaml.BlockList && n.Props == nil
}

// tagFits reports whether a node's tag, if it has one, is still true of a new value.
func tagFits(n *yaml.Node, v document.Value) bool {
	switch {
	case n.Tag() == "":
		return true
	case v.IsContainer() || n.Value.IsContainer():
		return v.Kind() == n.Value.Kind()
	default:
		return document.Equal(yaml.TaggedScalar(n.Tag(), v.Text()), v)
	}
}

func (e *editor) removeTag(n *yaml.Node, r replacement) {
	start, end := n.Props.TagStart, n.Props.TagEnd
	next := e.text.skipBlanks(end)
	valueFollows := next == n.Start && n.Start < n.End && r.first != ""
	switch {
	case valueFollows || next < n.Props.End && !e.text.endsLine(end):
		e.delete(start, next)
	case !e.text.startsLine(start):
		e.delete(e.text.skipBlanksBack(start), end)
	default:
		e.delete(start, end)
	}
}
