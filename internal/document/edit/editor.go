package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// editor walks a file in the order of its text, and gathers the splices that give it new values.
// After an error it does nothing more.
type editor struct {
	file    *yaml.File
	text    lines
	budget  *limit.Budget
	aliases Aliases
	// A block scalar takes in the empty lines and deeper comments that come to stand below it. When that has spoilt
	// an edit, a cautious editor makes it again: it writes no block scalar, and leaves no such lines below one.
	cautious bool

	nth       int // the document that the walk is in
	path      document.Path
	ancestors []*yaml.Node

	splices        []Splice
	simpleSplices  int // how many of all that were made need no check
	madeSplices    int
	rewritten      *yaml.Node // the block scalar that was last given new lines
	anchors        map[*yaml.Properties]*anchorChange
	changedAnchors []Anchor
	fileLayout     *yaml.Layout
	err            error
}

func newEditor(file *yaml.File, budget *limit.Budget, aliases Aliases, cautious bool) *editor {
	return &editor{file: file, text: endLastLine(file.Text), budget: budget, aliases: aliases, cautious: cautious}
}

func (e *editor) stop(err error) {
	if e.err == nil {
		e.err = err
	}
}

// documents updates every document, and returns what each will read as.
func (e *editor) documents(wanted []document.Value, changedPaths *pathTree) []document.Value {
	expected := make([]document.Value, len(wanted))
	for i := range wanted {
		e.nth = i
		expected[i] = e.update(&e.file.Documents[i], wanted[i], changedPaths.branch(document.Index(i)))
	}
	return expected
}

// update makes a node hold a value, and returns what it will read as, which differs only where an alias follows.
// changedPaths are the paths of the changes below the node. A list that one goes through has kept its order.
func (e *editor) update(n *yaml.Node, after document.Value, changedPaths *pathTree) document.Value {
	// Once an anchor has changed, any part of the file may hold an alias that must be updated.
	if e.err != nil || len(e.anchors) == 0 && document.Identical(n.Value, after) {
		return after
	}
	e.stop(e.budget.CheckDeadline())
	switch {
	case n.Style == yaml.Alias:
		return e.updateAlias(n, after)
	case !e.canEditInside(n, after):
		if !document.Equal(n.Value, after) || n.Style == yaml.FlowPair {
			e.replace(n, after)
		}
	case n.Style.IsList():
		after = e.updateList(n, after, changedPaths)
	default:
		after = e.updateMap(n, after, changedPaths)
	}
	e.noteAnchor(n, after)
	return after
}

// canEditInside reports whether a node is a collection that can come to hold a value by edits to its entries.
func (e *editor) canEditInside(n *yaml.Node, after document.Value) bool {
	switch {
	case !after.IsContainer() || after.Kind() != n.Value.Kind():
		return false
	case n.Style == yaml.FlowPair:
		return after.Len() == 1 && after.Get(n.Children[0].Name).Exists() && !n.Children[0].IsMerge
	case isBlock(n):
		return after.Len() > 0
	default:
		// {} and [] are the only way to write an empty collection, and so no choice of style.
		return len(n.Children) > 0 || e.holdsComments(n)
	}
}

func (e *editor) updateChild(parent, child *yaml.Node, step document.Segment, after document.Value, changedPaths *pathTree) document.Value {
	e.ancestors = append(e.ancestors, parent)
	e.path = append(e.path, step)
	after = e.update(child, after, changedPaths)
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
	return e.file.Format == document.JSON || e.parent() != nil && !isBlock(e.parent())
}

func isBlock(n *yaml.Node) bool { return n.Style == yaml.BlockMap || n.Style == yaml.BlockList }
