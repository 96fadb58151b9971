package compare

import (
	"hash/maphash"

	"github.com/patchbay-dev/patchbay/internal/document"
)

var seed = maphash.MakeSeed()

// several stands for the index of an item where more than one fits.
const several = -2

// linkAlike pairs edited items by the values that, within the gap, only one old and one new item have.
func (c *comparison) linkAlike(p *pairing, g gap) {
	oldHolders := holders(g.before)
	newHolders := holders(g.after)
	var olds, news []int
	votes := make([]struct{ voter, count int }, len(g.before))
	for j, item := range g.after {
		best := none
		eachLeaf(item, 0, func(leaf uint64) {
			i, isShared := oldHolders[leaf]
			if !isShared || i == several || newHolders[leaf] == several {
				return
			}
			if votes[i].voter != j {
				votes[i].voter, votes[i].count = j, 0
			}
			votes[i].count++
			if best == none || votes[i].count > votes[best].count {
				best = i
			}
		})
		if best != none {
			olds = append(olds, best)
			news = append(news, j)
		}
	}
	for _, at := range LongestRise(olds) {
		p.link(g.i+olds[at], g.j+news[at])
	}
}

// holders returns the item that has each leaf.
func holders(items []document.Value) map[uint64]int {
	found := map[uint64]int{}
	for i, item := range items {
		eachLeaf(item, 0, func(leaf uint64) {
			if holder, isHeld := found[leaf]; isHeld && holder != i {
				found[leaf] = several
			} else {
				found[leaf] = i
			}
		})
	}
	return found
}

// eachLeaf visits a hash of each scalar inside v, together with the keys above it.
func eachLeaf(v document.Value, above uint64, visit func(uint64)) {
	below := func(step uint64, child document.Value) {
		path := maphash.Comparable(seed, [2]uint64{above, step})
		if child.IsContainer() {
			eachLeaf(child, path, visit)
		} else {
			visit(path ^ child.Hash(seed))
		}
	}
	for _, item := range v.Items() {
		below(0, item)
	}
	for key, value := range v.Members() {
		below(maphash.String(seed, key), value)
	}
}
