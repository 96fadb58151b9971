package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// replacement is the text of a new value, in two parts so that a line comment can stay between them.
type replacement struct {
	first        string // for the line of the old value; empty if the new one starts below it
	rest         string // whole lines
	startsInline bool   // it is a block collection, whose first entry stands in first
}

// replace writes a value in the place of a node. The node's anchor and its line comment stay.
func (e *editor) replace(n *yaml.Node, v document.Value) {
	for i := range n.Children() {
		e.noteRemovedAnchors(&n.Children()[i])
	}
	p := e.newPart("", e.parent() != nil && e.parent().Style.IsList(), v)
	keepsTag := v.Tag() == "" && p.text.tag == "" && typeTagFits(n, v)
	if (keepsTag || v.Tag() != "" && v.Tag() == n.Tag()) && takesStyleOf(n, p.text) && e.editBlockScalar(n, v) {
		e.adoptComment(n, p.text)
		return
	}
	r := e.spell(n, p, keepsTag)
	if !keepsTag && n.Tag() != "" {
		e.removeTag(n, r)
	}
	if !r.startsInline {
		defer e.adoptComment(n, p.text)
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
		e.replaceToken(n, e.text.headerEnd(n), e.text.withBreaks(r.first, n.Start))
		e.splice(e.text.next(n.Start), e.text.next(n.End), e.text.withBreaks(r.rest, e.text.next(n.Start)))
	case r.rest == "":
		e.replaceToken(n, n.End, e.text.withBreaks(r.first, n.Start))
		e.noteSimple(e.parent() != nil && isSimpleScalar(n) && !v.IsContainer() && isSimpleValue(v))
	default:
		e.replaceToken(n, n.End, e.text.withBreaks(r.first, n.Start))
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
	if e.text[end] == '#' && !e.isJSON {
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
		e.insert(leadEnd(n), e.text.withBreaks(" "+r.first, n.Start))
	}
	start := e.text.entryStart(n, 0)
	e.insert(start, e.text.withBreaks(r.rest, start))
	p := newPlan(n)
	e.editBlock(n, &p)
}

// takesStyleOf reports whether a string may go into the lines of a node's block scalar.
func takesStyleOf(n *yaml.Node, t *written) bool {
	if t.style.IsBlockScalar() {
		return t.style == yaml.Literal && n.Style == yaml.Literal
	}
	return !t.isHome && !t.needsBareness()
}

// typeTagFits reports whether a node has no tag, or one that only names the type that a new value has too.
func typeTagFits(n *yaml.Node, v document.Value) bool {
	switch n.Tag() {
	case "":
		return true
	case "!!map", "!!seq":
		return v.Kind() == n.Value.Kind()
	case "!", "!!str", "!!int", "!!float", "!!bool", "!!null":
		return !v.IsContainer() && !n.Value.IsContainer() && document.Equal(yaml.TaggedScalar(n.Tag(), v.Text()), v)
	default:
		return false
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
