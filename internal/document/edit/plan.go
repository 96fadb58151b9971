package edit

import (
	"slices"
	"sort"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// entry is a member or an item that is to be added.
type entry struct {
	after int // the kept entry that it follows, or atFront
	key   string
	value document.Value
	text  string // of an item that moves with its comments, as whole lines
}

// atFront stands for the entry before the first.
const atFront = -1

// plan says which of a collection's entries stay, and what comes between them.
type plan struct {
	kept  []bool
	moved map[int]bool // entries that go, and whose text comes back elsewhere
	added []entry      // in the order that they are to have

	belowBlockScalar bool // a cautious editor has just passed a kept entry that may end in one
}

func newPlan(n *yaml.Node) plan { return plan{kept: make([]bool, len(n.Children()))} }

// addedAfter returns the new entries that follow a kept one, or atFront.
func (p *plan) addedAfter(i int) []entry {
	first := sort.Search(len(p.added), func(k int) bool { return p.added[k].after >= i })
	end := first
	for end < len(p.added) && p.added[end].after == i {
		end++
	}
	return p.added[first:end]
}

// firstKept returns the number of entries if none is kept.
func (p *plan) firstKept() int {
	if first := slices.Index(p.kept, true); first >= 0 {
		return first
	}
	return len(p.kept)
}

// lastKept returns atFront if none is kept.
func (p *plan) lastKept() int {
	last := len(p.kept) - 1
	for last >= 0 && !p.kept[last] {
		last--
	}
	return last
}

// applyPlan adds and removes the entries of a collection, as a plan says.
func (e *editor) applyPlan(n *yaml.Node, p *plan) {
	changes := len(p.added) > 0 || slices.Contains(p.kept, false)
	switch {
	case !changes || e.err != nil:
	case isBlock(n):
		e.editBlock(n, p)
	default:
		e.editFlow(n, p)
	}
}
