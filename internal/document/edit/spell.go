package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// spell returns the text of a value for the place of a node, in that node's style where it has none of its own.
func (e *editor) spell(n *yaml.Node, p part, keepsTag bool) replacement {
	model := n.Resolved()
	like := taste{}
	if isQuoted(model.Style) {
		like.quoting = model.Style
	}
	switch {
	case !e.isJSON && !p.text.hasToken && p.value.Tag() == "" && staysBare(n, p.value.Str(), keepsTag && n.Tag() != ""):
		return replacement{first: p.value.Str()}
	case e.inFlow():
		return replacement{first: e.spellInFlow(n, p, like.quoting)}
	case p.value.IsContainer() && e.isOneLineFlow(model):
		like.brackets = new(e.flowStyleOf(model))
	}
	if p.value.IsContainer() || strings.Contains(p.value.Str(), "\n") {
		e.layout = e.layoutNear(n)
	}
	s := e.shapeOf(p, like)
	if s.hasEntries && s.tag == "" && e.collectionCanStartAt(n) {
		return e.spellInline(n, p)
	}
	if e.parent() == nil && s.hasEntries {
		e.entries(p.value, p.text, 0, false)
		return replacement{first: s.tag, rest: e.take()}
	}
	column := 0
	if e.parent() != nil {
		column = int(e.parent().Indent)
	}
	e.rest(p, s, column)
	e.comments(p.text.below, column)
	if !e.hasRoom(s.token, column) {
		return replacement{}
	}
	return replacement{first: s.first(column), rest: e.take()}
}

func (e *editor) spellInFlow(n *yaml.Node, p part, quoting yaml.Style) string {
	indent := ""
	if p.value.IsContainer() {
		e.style = e.flowStyleAt(n)
		if indent = e.text.indentation(n.Entry); !e.text.startsLine(n.Entry) {
			indent = e.margin()
		}
	} else {
		e.style = flowStyle{quotesStrings: !e.isJSON && e.mayBeJSON5()}
	}
	e.flowValue(p, quoting, indent)
	return e.take()
}

// spellInline has the first entry of a block collection start where a node does.
func (e *editor) spellInline(n *yaml.Node, p part) replacement {
	start := n.Start
	if !isBlock(n) && !e.text.startsLine(start) {
		start = n.Outset() // its tag goes
	}
	column := max(start-e.text.start(start), 0)
	if n.Start == n.End {
		column++
	}
	e.entries(p.value, p.text, column, false)
	first, rest, _ := strings.Cut(strings.TrimLeft(e.take(), " \t\n"), "\n")
	return replacement{first: first, rest: rest, startsInline: true}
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
	losesOnlyTag := n.CustomTag() != "" && n.Anchor() == "" && n.Start < n.End
	return parent != nil && parent.Style == yaml.BlockList && (n.Props == nil || losesOnlyTag)
}
