package edit

import (
	"sort"

	"github.com/patchbay-dev/patchbay/internal/document"
)

const noOrigin = -1

// origin is the old item that an item of an edited list came from. Those that have not moved are in rising order.
type origin struct {
	index int
	moved bool
}

func samePositions(count int) []origin {
	origins := make([]origin, count)
	for i := range origins {
		origins[i].index = i
	}
	return origins
}

// matching pairs the items of a list with those of its edited copy.
type matching struct {
	before, after []document.Value
	origins       []origin
	taken         []bool
}

// findOrigins knows an item by its value, by the field that names it, or failing both by its place among those.
func (e *editor) findOrigins(before, after []document.Value) []origin {
	m := matching{before: before, after: after, origins: make([]origin, len(after)), taken: make([]bool, len(before))}
	for i := range m.origins {
		m.origins[i].index = noOrigin
	}
	old, edited := m.pairEqualEnds(m.freeBefore(0, len(before)), m.freeAfter(0, len(after)))
	if len(old) > 0 && len(edited) > 0 && len(old)+len(edited) > 2 {
		for _, i := range old {
			e.stop(e.budget.Work(before[i].Size()))
		}
		for _, i := range edited {
			e.stop(e.budget.Work(after[i].Size()))
		}
		m.pairBy(old, edited, document.Value.String)
		m.pairByName(old, edited)
		m.markMoved()
	}
	m.pairRemainingByPosition()
	return m.origins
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
	for len(old) > 0 && len(edited) > 0 && document.Equal(m.before[old[0]], m.after[edited[0]]) {
		m.pair(old[0], edited[0])
		old = old[1:]
		edited = edited[1:]
	}
	for len(old) > 0 && len(edited) > 0 && document.Equal(m.before[old[len(old)-1]], m.after[edited[len(edited)-1]]) {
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
	var ends []int // for each length, the item that ends the best run of that length so far
	previous := make([]int, len(m.origins))
	for i, from := range m.origins {
		if from.index == noOrigin {
			continue
		}
		m.origins[i].moved = true
		length := sort.Search(len(ends), func(k int) bool { return m.origins[ends[k]].index > from.index })
		previous[i] = noOrigin
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) == 0 {
		return
	}
	for i := ends[len(ends)-1]; i != noOrigin; i = previous[i] {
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
