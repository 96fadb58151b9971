package compare

import (
	"hash/maphash"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// gap is a stretch of both lists in which nothing is paired yet: old items from i, and new ones from j.
type gap struct {
	i, j          int
	before, after []document.Value
}

// pairInOrder pairs items that have no keys: the equal ones by a longest common subsequence, those left between
// them by what they still share, and the rest by position.
func (c *comparison) pairInOrder(before, after []document.Value) *pairing {
	p := newPairing(len(before), len(after))
	whole := gap{before: before, after: after}
	p.linkIdenticalEnds(whole)
	for _, link := range []func(*pairing, gap){c.linkEqual, c.linkAlike} {
		for _, g := range p.gaps(whole) {
			if len(g.before)+len(g.after) > 2 && c.payFor(g.before) && c.payFor(g.after) {
				link(p, g)
			}
		}
	}
	for _, g := range p.gaps(whole) {
		for n := range min(len(g.before), len(g.after)) {
			p.link(g.i+n, g.j+n)
		}
	}
	return p
}

func (c *comparison) payFor(items []document.Value) bool {
	values := 0
	size := 0
	for _, item := range items {
		values += item.Count()
		size += item.Size()
	}
	return c.pay(limit.PairedItem, len(items)) && c.pay(limit.ComparedValue, values) && c.pay(limit.ComparedByte, size)
}

func (p *pairing) linkIdenticalEnds(g gap) {
	shorter := min(len(g.before), len(g.after))
	start := 0
	for ; start < shorter && document.Identical(g.before[start], g.after[start]); start++ {
		p.link(start, start)
	}
	for back := 1; start+back <= shorter; back++ {
		i, j := len(g.before)-back, len(g.after)-back
		if !document.Identical(g.before[i], g.after[j]) {
			break
		}
		p.link(i, j)
	}
}

// gaps returns those that have items on both sides.
func (p *pairing) gaps(whole gap) []gap {
	var found []gap
	for i, j := 0, 0; i < len(p.to) && j < len(p.from); i, j = i+1, j+1 {
		g := gap{i: i, j: j}
		for i < len(p.to) && p.to[i] == none {
			i++
		}
		for j < len(p.from) && p.from[j] == none {
			j++
		}
		if i > g.i && j > g.j {
			g.before = whole.before[g.i:i]
			g.after = whole.after[g.j:j]
			found = append(found, g)
		}
	}
	return found
}

// linkEqual links a longest common subsequence.
func (c *comparison) linkEqual(p *pairing, g gap) {
	before, after, classes := c.classify(g)
	for n := range min(len(before), len(after)) {
		if before[0] != after[0] && !document.EqualInText(g.before[n], g.after[n]) {
			break
		}
		p.link(g.i, g.j)
		g.i, g.j, before, after = g.i+1, g.j+1, before[1:], after[1:]
	}
	places := make([][]int, classes)
	for i, class := range slices.Backward(before) {
		places[class] = append(places[class], i)
	}
	matches := 0
	for _, class := range after {
		matches += len(places[class])
	}
	const fewMatches, matchesPerItem = 1 << 16, 4
	if matches > fewMatches+matchesPerItem*len(after) {
		c.linkRepeated(p, g.i, g.j, before, after)
		return
	}
	if !c.pay(limit.ComparedValue, matches) {
		return
	}
	// With each new item's matches listed backwards, a rise takes at most one of them.
	olds := make([]int, 0, matches)
	news := make([]int, 0, matches)
	for j, class := range after {
		for _, i := range places[class] {
			olds = append(olds, i)
			news = append(news, j)
		}
	}
	for _, at := range LongestRise(olds) {
		p.link(g.i+olds[at], g.j+news[at])
	}
}

// linkRepeated is for lists with too many equal items to try every match. The library gives up after so many
// differences from either end, so it is asked again about what it has left in the middle.
func (c *comparison) linkRepeated(p *pairing, i, j int, before, after []rune) {
	const itemsPerSearch = 100
	if !c.pay(limit.PairedItem, itemsPerSearch) {
		return
	}
	old, now := 0, 0
	end := lcs.Diff{Start: len(before), End: len(before), ReplStart: len(after), ReplEnd: len(after)}
	for _, d := range append(lcs.DiffRunes(before, after), end) {
		for ; old < d.Start; old, now = old+1, now+1 {
			p.link(i+old, j+now)
		}
		old, now = d.End, d.ReplEnd
		removed, added := before[d.Start:d.End], after[d.ReplStart:d.ReplEnd]
		if len(removed) > 0 && len(added) > 0 && len(removed) < len(before) {
			c.linkRepeated(p, i+d.Start, j+d.ReplStart, removed, added)
		}
	}
}

// classify gives equal items the same number. An item whose text is as often in one list as in the other is known by
// that, and is not opened. Paired items are compared afterwards, so a clash of hashes can only make for a longer list of
// changes.
func (c *comparison) classify(g gap) (before, after []rune, classes int) {
	lists := [2][]document.Value{g.before, g.after}
	var sums [2][]uint64
	counts := make(map[uint64][2]int32, len(g.before))
	for side, list := range lists {
		sums[side] = make([]uint64, len(list))
		for at, item := range list {
			if item.IsContainer() {
				sums[side][at] = maphash.String(seed, item.SourceJSON())
				count := counts[sums[side][at]]
				count[side]++
				counts[sums[side][at]] = count
			}
		}
	}
	numbers := make(map[uint64]rune, len(g.before))
	var numbered [2][]rune
	for side, list := range lists {
		numbered[side] = make([]rune, len(list))
		for at, sum := range sums[side] {
			if count := counts[sum]; count[0] == 0 || count[0] != count[1] {
				sum = c.hash(list[at])
			}
			number, isKnown := numbers[sum]
			if !isKnown {
				number = rune(len(numbers))
				numbers[sum] = number
			}
			numbered[side][at] = number
		}
	}
	return numbered[0], numbered[1], len(numbers)
}

func (c *comparison) hash(item document.Value) uint64 {
	sum := item.Hash(seed) + maphash.String(seed, item.Tag())
	if c.Spelling && item.Kind() != document.String {
		sum = maphash.Comparable(seed, [2]uint64{sum, maphash.String(seed, item.Spelling())})
	}
	return sum
}
