package compare

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// listMerge is three lists, and how the items of the base became those of the other two.
type listMerge struct {
	*merger
	sides
	at             fieldPath
	edits, targets *pairing
}

func (m *merger) mergeLists(at fieldPath, s sides) document.Value {
	l := listMerge{merger: m, sides: s, at: at}
	items := slices.DeleteFunc(l.mergeItems(), func(item document.Value) bool { return !item.Exists() })
	if slices.EqualFunc(items, s.target.Items(), document.Identical) {
		return s.target
	}
	return document.NewArray(items...).InPlaceOf(s.target)
}

// mergeItems returns Absent in the place of an item that goes.
func (l *listMerge) mergeItems() []document.Value {
	base, edited, target := l.base.Items(), l.edited.Items(), l.target.Items()
	for _, keys := range l.candidateKeys(l.at.plain(), base, edited, target) {
		l.edits = pairByKeys(base, edited, keys)
		l.targets = pairByKeys(base, target, keys)
		if l.edits != nil && l.targets != nil {
			return l.mergeByKeys(pairByKeys(edited, target, keys))
		}
	}
	if document.EqualInText(l.edited, l.target) {
		return slices.Clone(target)
	}
	l.edits = l.pairFirstTwins(base, edited)
	l.targets = l.pairFirstTwins(base, target)
	l.suspectChangedTwins(listSide{l.edits, edited}, listSide{l.targets, target})
	l.suspectChangedTwins(listSide{l.targets, target}, listSide{l.edits, edited})
	return l.mergeInOrder()
}

// listSide is what the edit, or the target, has made of the base.
type listSide struct {
	*pairing
	items []document.Value
}

// suspectChangedTwins is for equal neighbours, of which one side has removed one and the other has changed one. Nothing
// tells whether that is the same one. It is taken to be, since a conflict is better than the loss of both.
func (l *listMerge) suspectChangedTwins(remover, changer listSide) {
	base := l.base.Items()
	keeps := func(side listSide, i int) bool { return side.to[i] != none && l.same(side.items[side.to[i]], base[i]) }
	changed := none
	for i := 1; i < len(base); i++ {
		switch {
		case !document.EqualInText(base[i-1], base[i]):
			changed = none
		case keeps(remover, i-1) && changer.to[i-1] != none && !keeps(changer, i-1):
			changed = i - 1
		}
		if changed == none || remover.to[i] != none || changer.to[i] == none {
			continue
		}
		for twin := i; twin > changed; twin-- {
			remover.to[twin] = remover.to[twin-1]
			if partner := remover.to[twin]; partner != none {
				remover.from[partner] = twin
			}
		}
		remover.to[changed] = none
		changed = none
	}
}

// pairFirstTwins is pairInOrder, but of equal neighbours it always pairs the first. Where both sides have dropped or
// added one of them, that is then one change, and not two.
func (l *listMerge) pairFirstTwins(before, after []document.Value) *pairing {
	p := l.pairInOrder(before, after)
	slideLinks(before, p.to, p.from)
	slideLinks(after, p.from, p.to)
	return p
}

// slideLinks moves each link of a list back over the equal items before it that have none.
func slideLinks(items []document.Value, links, backLinks []int) {
	free := none
	for i, item := range items {
		if free != none && !document.EqualInText(items[free], item) {
			free = none
		}
		switch partner := links[i]; {
		case partner == none && free == none:
			free = i
		case partner != none && free != none:
			links[free], links[i] = partner, none
			backLinks[partner] = free
			free++
		}
	}
}

// itemAt returns the place of an item, by its index in the first of the three lists that has it.
func (l *listMerge) itemAt(pairs *pairing, index int, item document.Value) fieldPath {
	return append(l.at, level{Segment: document.Index(index), pairs: pairs, item: item, inSecret: l.isSecret()})
}

// mergeBaseItem merges what has become of an item of the base.
func (l *listMerge) mergeBaseItem(i int) document.Value {
	s := sides{l.base.Item(i), l.edited.Item(l.edits.to[i]), l.target.Item(l.targets.to[i])}
	return l.merge(l.itemAt(l.edits, i, s.base), s)
}

// mergeByKeys keeps the target's order. An item that the edit adds or moves goes before the next one that it leaves
// in place. shared pairs the edited list with the target's.
func (l *listMerge) mergeByKeys(shared *pairing) []document.Value {
	inTarget := slices.Clone(l.target.Items())
	fromEdit := make([]document.Value, l.edited.Len()) // those that need a place
	place := func(j, k int, merged document.Value, isMoved bool) {
		if k != none && !isMoved {
			inTarget[k] = merged
			return
		}
		if k != none {
			inTarget[k] = document.Value{}
		}
		if j != none {
			fromEdit[j] = merged
		}
	}
	editedAfter, targetAfter := l.edits.predecessors(l.targets), l.targets.predecessors(l.edits)
	for i, j := range l.edits.to {
		if l.edits.isMoved(i) && l.targets.isMoved(i) && editedAfter[i] != targetAfter[i] {
			l.conflict(l.itemAt(l.edits, i, l.base.Item(i)), bothMoved)
		}
		place(j, l.targets.to[i], l.mergeBaseItem(i), l.edits.isMoved(i))
	}
	for j, item := range l.edited.Items() {
		if k := shared.to[j]; l.edits.from[j] == none {
			place(j, k, l.merge(l.itemAt(l.edits, j, item), sides{edited: item, target: l.target.Item(k)}), false)
		}
	}

	ahead := make([][]document.Value, len(inTarget))
	var waiting []document.Value
	for j, k := range shared.to {
		if fromEdit[j].Exists() {
			waiting = append(waiting, fromEdit[j])
		} else if k != none {
			ahead[k], waiting = waiting, nil
		}
	}
	var merged []document.Value
	for k, item := range inTarget {
		merged = append(append(merged, ahead[k]...), item)
	}
	return append(merged, waiting...)
}

// predecessors returns for each old item the one that it now follows, among those that other keeps too.
func (p *pairing) predecessors(other *pairing) []int {
	follows := make([]int, len(p.to))
	last := none
	for _, i := range p.from {
		if i != none && other.to[i] != none {
			follows[i], last = last, i
		}
	}
	return follows
}

// mergeInOrder goes through the base, and takes what either side has put in before each item and after the last.
func (l *listMerge) mergeInOrder() []document.Value {
	var merged []document.Value
	edits, targets := l.edits.insertions(l.edited), l.targets.insertions(l.target)
	for i := range edits {
		merged = append(merged, l.mergeInsertions(i, edits[i], targets[i])...)
		if i < l.base.Len() {
			merged = append(merged, l.mergeBaseItem(i))
		}
	}
	return merged
}

func (l *listMerge) mergeInsertions(i int, edited, target []document.Value) []document.Value {
	switch {
	case slices.EqualFunc(edited, target, l.same):
		return target
	case len(edited) == 0 && !l.repeats(target, i, l.edited, l.edits):
		return target
	case len(target) > 0 || l.repeats(edited, i, l.target, l.targets):
		l.conflict(l.itemAt(nil, i, document.Value{}), bothAdded)
	}
	return edited
}

// repeats reports whether items put in before base item i touch an equal one, which the other side has made of
// their neighbour. Taking both changes would double it.
func (l *listMerge) repeats(inserted []document.Value, i int, other document.Value, pairs *pairing) bool {
	became := func(i int, item document.Value) bool {
		return i >= 0 && i < len(pairs.to) && l.same(other.Item(pairs.to[i]), item) && !l.same(l.base.Item(i), item)
	}
	return became(i-1, inserted[0]) || became(i, inserted[len(inserted)-1])
}

// insertions returns the new items that stand before each old one, and last those at the end.
func (p *pairing) insertions(list document.Value) [][]document.Value {
	inserted := make([][]document.Value, len(p.to)+1)
	next := 0
	for j, i := range p.from {
		if i == none {
			inserted[next] = append(inserted[next], list.Item(j))
		} else {
			next = i + 1
		}
	}
	return inserted
}
