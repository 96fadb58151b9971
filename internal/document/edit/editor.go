package edit

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// editor walks a file in the order of its text, and gathers the splices that give it new values.
// After an error it does nothing more.
type editor struct {
	writer
	file    *yaml.File
	text    lines
	aliases Aliases

	nth       int // the document that the walk is in
	path      document.Path
	ancestors []*yaml.Node
	isInCopy  bool // the walk is inside a collection from another text, which takes the place of the file's

	splices        []Splice
	simpleSplices  int // how many of all that were made need no check
	madeSplices    int
	rewritten      *yaml.Node // the block scalar that was last given new lines
	anchors        map[*yaml.Properties]*anchorChange
	changedAnchors []Anchor
	fileLayout     *layout
	surveyed       *yaml.Node // the document that quotesStrings is about
	quotesStrings  bool
}

func newEditor(file *yaml.File, budget *limit.Budget, aliases Aliases, cautious bool) *editor {
	w := writer{budget: budget, home: file.Source, isJSON: file.Format == document.JSON, cautious: cautious}
	return &editor{writer: w, file: file, text: endLastLine(file.Masked), aliases: aliases}
}

// documents updates every document, and returns what each will read as.
func (e *editor) documents(wanted []document.Value) []document.Value {
	expected := make([]document.Value, len(wanted))
	for i := range wanted {
		e.nth = i
		expected[i] = e.update(&e.file.Documents[i], wanted[i])
	}
	return expected
}

// update makes a node hold a value, and returns what it will read as, which differs only where an alias follows.
func (e *editor) update(n *yaml.Node, after document.Value) document.Value {
	// Once an anchor has changed, any part of the file may hold an alias that must be updated.
	if e.err != nil || len(e.anchors) == 0 && after.Is(n.Value) {
		return after
	}
	e.stop(e.budget.CheckDeadline())
	if n.Style == yaml.Alias {
		return e.updateAlias(n, after)
	}
	if n.CustomTag() != "" && after.Origin() == nil && e.holdsPartOf(after, n) {
		after = after.InPlaceOf(n.Value)
	}
	switch {
	case e.canEditInside(n, after):
		after = e.updateInside(n, after)
	case !document.EqualInText(n.Value, after) || n.Style == yaml.FlowPair || e.gainsQuotes(n, after):
		e.replace(n, after)
	case e.isInCopy:
		e.adoptComment(n, e.written(after))
	}
	e.noteAnchor(n, after)
	return after
}

// holdsPartOf reports whether a collection was put together anew from what a node holds, as by a merge.
func (e *editor) holdsPartOf(v document.Value, n *yaml.Node) bool {
	isPart := func(child document.Value) bool {
		return yaml.SourceOf(child) == e.home && n.Start < child.Offset() && child.Offset() <= n.End
	}
	for _, member := range v.Members() {
		if isPart(member) {
			return true
		}
	}
	return slices.ContainsFunc(v.Items(), isPart)
}

// canEditInside reports whether a node is a collection that can come to hold a value by edits to its entries.
func (e *editor) canEditInside(n *yaml.Node, after document.Value) bool {
	switch {
	case !after.IsContainer() || after.Kind() != n.Value.Kind() || after.Tag() != n.Value.Tag() || e.bringsOwnText(n, after):
		return false
	case n.Style == yaml.FlowPair:
		return after.Len() == 1 && after.Get(n.Children()[0].Name).Exists() && !n.Children()[0].IsMerge
	case isBlock(n):
		return after.Len() > 0
	default:
		// {} and [] are the only way to write an empty collection, and so no choice of style.
		return len(n.Children()) > 0 || e.text.commentsFrom(n, atFront)
	}
}

// bringsOwnText reports whether a collection is to replace a node's text whole. It does if it was moved there, if it has
// comments for which brackets have no room, or if the node has a repeated key.
func (e *editor) bringsOwnText(n *yaml.Node, after document.Value) bool {
	if after.DescendsFrom(n.Value) {
		return false
	}
	needsRoom := after.Source() != nil && !e.inFlow() && !isBlock(n) && e.written(after).holdsComments
	hasRepeats := n.Value.Origin().Watches != nil
	return (yaml.SourceOf(after) == e.home || needsRoom || hasRepeats) && !document.EqualInText(n.Value, after)
}

func (e *editor) updateInside(n *yaml.Node, after document.Value) document.Value {
	if !e.isInCopy && after.Source() != nil && yaml.SourceOf(after) != e.home && !document.EqualInText(n.Value, after) {
		e.isInCopy = true
		defer func() { e.isInCopy = false }()
	}
	if e.isInCopy {
		e.adoptComment(n, e.written(after))
	}
	if n.Style.IsList() {
		return e.updateList(n, after)
	}
	return e.updateMap(n, after)
}

func (e *editor) updateChild(parent, child *yaml.Node, step document.Segment, after document.Value) document.Value {
	if e.isInCopy {
		e.adoptCommentsAbove(parent, child, e.written(after))
	}
	e.ancestors = append(e.ancestors, parent)
	e.path = append(e.path, step)
	after = e.update(child, after)
	e.ancestors = e.ancestors[:len(e.ancestors)-1]
	e.path = e.path[:len(e.path)-1]
	return after
}

// parent returns the collection that holds the node that is being updated, or nil for a root.
func (e *editor) parent() *yaml.Node {
	if len(e.ancestors) == 0 {
		return nil
	}
	return e.ancestors[len(e.ancestors)-1]
}

func (e *editor) inFlow() bool {
	return e.isJSON || e.parent() != nil && !isBlock(e.parent())
}

func isBlock(n *yaml.Node) bool { return n.Style == yaml.BlockMap || n.Style == yaml.BlockList }

func isInBrackets(n *yaml.Node) bool { return n.Style == yaml.FlowMap || n.Style == yaml.FlowList }
