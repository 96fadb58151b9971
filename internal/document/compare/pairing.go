package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// none is the index of a partner that is not there.
const none = -1

var byName = []string{"name"}

// pairing says which item of a new list each item of an old one has become.
type pairing struct {
	to    []int  // by old index
	from  []int  // by new index
	moved []bool // by old index; nil if the order is kept

	keys     []string // nil unless the items are paired by these fields
	selector string   // a field that alone tells the items of each list apart, or ""
}

func newPairing(before, after int) *pairing {
	return &pairing{to: slices.Repeat([]int{none}, before), from: slices.Repeat([]int{none}, after)}
}

func (p *pairing) link(i, j int) {
	p.to[i] = j
	p.from[j] = i
}

func (p *pairing) isMoved(i int) bool { return p.moved != nil && p.moved[i] }

func (c *comparison) pair(path document.Path, before, after []document.Value) *pairing {
	for _, keys := range c.candidateKeys(path, before, after) {
		if pairs := pairByKeys(before, after, keys); pairs != nil {
			if c.NoMoves {
				pairs.unlinkMoved()
			}
			return pairs
		}
	}
	return c.pairInOrder(before, after)
}

// candidateKeys returns the ways to pair some lists by key, best first.
func (c *comparison) candidateKeys(path document.Path, lists ...[]document.Value) [][]string {
	items := 0
	for _, list := range lists {
		if len(list) > 0 && list[0].Kind() != document.Object {
			return nil
		}
		items += len(list)
	}
	var keys []string
	if c.Keys != nil && items > 0 && c.pay(limit.PairedItem, len(path)) {
		keys = c.Keys(path)
	}
	switch {
	case !c.pay(limit.PairedItem, limit.Product(items, 1+len(keys))):
		return nil
	case len(keys) == 0 || slices.Equal(keys, byName):
		return [][]string{byName}
	default:
		return [][]string{keys, byName}
	}
}

// pairByKeys returns nil unless the keys tell apart the items of each list.
func pairByKeys(before, after []document.Value, keys []string) *pairing {
	p := linkByKeys(before, after, keys)
	if p == nil {
		return nil
	}
	p.keys = keys
	p.findMoves()
	for _, key := range slices.Concat(keys, byName) {
		if len(keys) == 1 || linkByKeys(before, after, []string{key}) != nil {
			p.selector = key
			break
		}
	}
	return p
}

func linkByKeys(before, after []document.Value, keys []string) *pairing {
	positions := positionsByIdentity(before, keys)
	if positions == nil {
		return nil
	}
	p := newPairing(len(before), len(after))
	next := 0
	for j, item := range after {
		i := next
		if i == len(before) || !document.Identical(before[i], item) { // one that is spelt alike need not be opened
			id, hasKeys := identity(item, keys)
			known, isKnown := positions[id]
			if !hasKeys || known == none {
				return nil
			}
			if !isKnown {
				positions[id] = none
				continue
			}
			i = known
		}
		if p.to[i] != none {
			return nil
		}
		p.link(i, j)
		next = i + 1
	}
	return p
}

func positionsByIdentity(items []document.Value, keys []string) map[string]int {
	if len(items) > 0 {
		if _, hasKeys := identity(items[0], keys); !hasKeys {
			return nil // before a large map is made
		}
	}
	positions := make(map[string]int, len(items))
	for i, item := range items {
		id, hasKeys := identity(item, keys)
		positions[id] = i
		if !hasKeys || len(positions) <= i {
			return nil
		}
	}
	return positions
}

// identity spells an item's keys. Of several, some may be missing, as one with a default often is.
func identity(item document.Value, keys []string) (id string, hasKeys bool) {
	if len(keys) == 1 {
		key := item.Peek(keys[0])
		return key.Text(), isKey(key)
	}
	var joined strings.Builder
	for _, name := range keys {
		key := item.Get(name)
		hasKeys = hasKeys || isKey(key)
		joined.WriteString(strconv.Quote(key.Text()))
	}
	return joined.String(), hasKeys
}

func isKey(v document.Value) bool { return v.IsSet() && !v.IsContainer() }

// findMoves marks as few items as moved as will leave the others in order.
func (p *pairing) findMoves() {
	kept := slices.DeleteFunc(slices.Clone(p.from), func(i int) bool { return i == none })
	if slices.IsSorted(kept) {
		return
	}
	p.moved = make([]bool, len(p.to))
	for _, i := range kept {
		p.moved[i] = true
	}
	for _, at := range LongestRise(kept) {
		p.moved[kept[at]] = false
	}
}

func (p *pairing) unlinkMoved() {
	for i, isMoved := range p.moved {
		if isMoved {
			p.from[p.to[i]] = none
			p.to[i] = none
		}
	}
	p.moved = nil
}

// LongestRise returns the positions of a longest strictly rising subsequence. It passes over negative values.
func LongestRise(values []int) []int {
	var ends []int // for each length, where the rise of that length with the lowest end ends
	previous := make([]int, len(values))
	for at, value := range values {
		if value < 0 {
			continue
		}
		length, _ := slices.BinarySearchFunc(ends, value, func(end, value int) int { return values[end] - value })
		if length > 0 {
			previous[at] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, at)
		}
		ends[length] = at
	}
	for length := len(ends) - 1; length > 0; length-- {
		ends[length-1] = previous[ends[length]]
	}
	return ends
}
