package edit

import (
	"slices"
	"sort"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

const noOrigin = -1

// origin is the old item that an item of an edited list came from. Those that have not moved are in rising order.
type origin struct {
	index int
	moved bool
}

// matching pairs the items of a list with those of its edited copy.
type matching struct {
	before, after []document.Value
	origins       []origin
	taken         []bool
}

// findOrigins knows an item by where it was read, or by the position that a draft has kept for it. In a list that was
// made anew, it goes on by the item's value, by the field that names it, and at last by its place among the others.
func (e *editor) findOrigins(n *yaml.Node, list document.Value) []origin {
	m := matching{before: n.Value.Items(), after: list.Items()}
	m.origins = slices.Repeat([]origin{{index: noOrigin}}, len(m.after))
	m.taken = make([]bool, len(m.before))
	var positions []int
	if list.DescendsFrom(n.Value) {
		positions = list.FormerPositions()
	}
	m.pairByPosition(positions, func(old, item document.Value) bool { return item.DescendsFrom(old) })
	for i, item := range m.after {
		if m.origins[i].index != noOrigin || yaml.SourceOf(item) != e.home {
			continue
		}
		if from, found := childAt(n, item.Offset()); found && !m.taken[from] {
			m.pair(from, i)
		}
	}
	if positions != nil {
		m.pairByPosition(positions, func(_, _ document.Value) bool { return true })
		m.markMoved()
		return m.origins
	}
	e.pairByLikeness(&m)
	m.markMoved()
	m.pairRemainingByPosition()
	return m.origins
}

// childAt returns the entry whose value starts at an offset.
func childAt(n *yaml.Node, offset int) (index int, found bool) {
	return sort.Find(len(n.Children()), func(i int) int { return offset - n.Children()[i].Start })
}

func (m *matching) pairByPosition(positions []int, fits func(old, item document.Value) bool) {
	for i, from := range positions {
		if m.origins[i].index == noOrigin && from >= 0 && from < len(m.before) && !m.taken[from] && fits(m.before[from], m.after[i]) {
			m.pair(from, i)
		}
	}
}

func (e *editor) pairByLikeness(m *matching) {
	old, edited := m.pairEqualEnds(m.freeBefore(0, len(m.before)), m.freeAfter(0, len(m.after)))
	if len(old) == 0 || len(edited) == 0 || len(old)+len(edited) == 2 {
		return
	}
	for _, i := range old {
		e.stop(e.budget.Work(m.before[i].Size()))
	}
	for _, i := range edited {
		e.stop(e.budget.Work(m.after[i].Size()))
	}
	m.pairBy(old, edited, document.Value.String)
	m.pairByName(old, edited)
}

func (m *matching) pair(old, edited int) {
	m.origins[edited].index = old
	m.taken[old] = true
}

func (m *matching) freeBefore(start, end int) (free []int) {
	for i := start; i < end; i++ {
		if !m.taken[i] {
			free = append(free, i)
		}
	}
	return free
}

func (m *matching) freeAfter(start, end int) (free []int) {
	for i := start; i < end; i++ {
		if m.origins[i].index == noOrigin {
			free = append(free, i)
		}
	}
	return free
}

// pairEqualEnds pairs the equal items at both ends of two runs, and returns the rest.
func (m *matching) pairEqualEnds(old, edited []int) (oldRest, editedRest []int) {
	for len(old) > 0 && len(edited) > 0 && document.EqualInText(m.before[old[0]], m.after[edited[0]]) {
		m.pair(old[0], edited[0])
		old = old[1:]
		edited = edited[1:]
	}
	for len(old) > 0 && len(edited) > 0 && document.EqualInText(m.before[old[len(old)-1]], m.after[edited[len(edited)-1]]) {
		m.pair(old[len(old)-1], edited[len(edited)-1])
		old = old[:len(old)-1]
		edited = edited[:len(edited)-1]
	}
	return old, edited
}

// pairBy pairs the items whose identity is found once on each side.
func (m *matching) pairBy(old, edited []int, identity func(document.Value) string) {
	oldByIdentity := uniqueBy(m.before, old, identity)
	for id, i := range uniqueBy(m.after, edited, identity) {
		if from, found := oldByIdentity[id]; found && from != noOrigin && i != noOrigin {
			m.pair(from, i)
		}
	}
}

// uniqueBy maps each identity to its item, or to noOrigin if several have it.
func uniqueBy(items []document.Value, among []int, identity func(document.Value) string) map[string]int {
	positions := make(map[string]int, len(among))
	for _, i := range among {
		id := identity(items[i])
		if _, isRepeated := positions[id]; isRepeated {
			i = noOrigin
		}
		positions[id] = i
	}
	return positions
}

func (m *matching) pairByName(old, edited []int) {
	candidates := make([]document.Value, len(old))
	for i, position := range old {
		candidates[i] = m.before[position]
	}
	matcher := document.NewItemMatcher(document.NewArray(candidates...))
	for _, i := range edited {
		found := matcher.Match(noOrigin, m.after[i].Get)
		if found != noOrigin && m.origins[i].index == noOrigin && !m.taken[old[found]] {
			m.pair(old[found], i)
		}
	}
}

// markMoved leaves in place the longest run of paired items that are still in order.
func (m *matching) markMoved() {
	indexes := make([]int, len(m.origins))
	for i, from := range m.origins {
		indexes[i] = from.index
		m.origins[i].moved = from.index != noOrigin
	}
	for _, i := range compare.LongestRise(indexes) {
		m.origins[i].moved = false
	}
}

// pairRemainingByPosition pairs what is left between each two items that stay in place.
func (m *matching) pairRemainingByPosition() {
	oldStart, start := 0, 0
	for end := 0; end <= len(m.after); end++ {
		oldEnd := len(m.before)
		if end < len(m.after) {
			if m.origins[end].index == noOrigin || m.origins[end].moved {
				continue
			}
			oldEnd = m.origins[end].index
		}
		old, edited := m.pairEqualEnds(m.freeBefore(oldStart, oldEnd), m.freeAfter(start, end))
		for i := range min(len(old), len(edited)) {
			m.pair(old[i], edited[i])
		}
		oldStart = oldEnd + 1
		start = end + 1
	}
}
