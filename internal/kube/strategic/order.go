package strategic

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// orderedList merges a list that has a $setElementOrder. Either of old and patch may be Absent.
func (m *merger) orderedList(path document.Path, rules Rules, old, patch, order document.Value) (document.Value, error) {
	for _, v := range []document.Value{old, patch, order} {
		if v.Exists() && v.Kind() != document.Array {
			return old, cannotMerge(path, "$setElementOrder is a list, and is only for a list")
		}
	}
	l, err := m.newList(path, rules)
	if err != nil || !old.Exists() && !patch.Exists() {
		return old, err
	}
	if _, err := l.kindOfItems(old, patch); err != nil {
		return old, err
	}
	wanted, err := l.identify(order.Items(), "$setElementOrder")
	if err != nil {
		return old, err
	}
	if err := l.checkOrder(patch, wanted); err != nil {
		return old, err
	}
	merged, err := l.mergeForOrder(old, patch)
	if err != nil {
		return old, err
	}

	// kubectl orders by a list that it has edited in place, where new items have taken the room of deleted ones.
	present := l.unordered[:min(len(l.unordered), old.Len())]
	if l.unordered == nil || l.mergeKey == "" {
		if present, err = l.identify(old.Items(), "the target"); err != nil {
			return old, err
		}
	}
	presentAt := firstPositions(present)
	if !patch.Exists() {
		l.noteRegrouping(present, presentAt)
	}
	arranged, err := l.arrange(merged, wanted, presentAt)
	return arrayLike(old, valuesOf(arranged)), err
}

func (l *list) mergeForOrder(old, patch document.Value) ([]item, error) {
	if !patch.Exists() {
		return l.identify(old.Items(), "the target")
	}
	if old.Exists() && l.merges {
		return l.merge(old, patch)
	}
	if !old.Exists() {
		patch = l.withoutDirectives(l.path, patch)
	}
	l.noteLeftDirectives(l.path, patch)
	return l.identify(patch.Items(), "the patch")
}

// checkOrder requires the items of the patch to come in the wanted order.
func (l *list) checkOrder(patch document.Value, wanted []item) error {
	if len(wanted) == 0 {
		return nil
	}
	for i, v := range patch.Items() {
		directive := v.Get(patchDirective)
		if directive.Str() == "delete" || directive.Exists() && len(wanted) > 0 {
			continue
		}
		id, err := l.idOf(v, i, "the patch")
		if err != nil {
			return err
		}
		at := slices.IndexFunc(wanted, func(each item) bool { return each.id == id })
		if at < 0 {
			return cannotMerge(l.path, "item %d of the patch is not in $setElementOrder, or is out of that order", i)
		}
		wanted = wanted[at+1:]
	}
	return nil
}

// arrange puts the items that are wanted in that order, and the others in their present one. It then joins the two:
// an item that is not wanted goes before a wanted one only if it is there now.
func (l *list) arrange(items, wanted []item, presentAt positions) ([]item, error) {
	wantedAt := firstPositions(wanted)
	var named []rankedItem
	others := make([]rankedItem, 0, len(items))
	for _, each := range items {
		now := presentAt.of(each.id)
		if rank := wantedAt.of(each.id); rank >= 0 {
			named = append(named, rankedItem{item: each, rank: rank, now: now})
		} else {
			others = append(others, rankedItem{item: each, rank: now, now: now})
		}
	}
	if err := l.meter.Add(sortingCost(named) + sortingCost(others)); err != nil {
		return nil, err
	}
	named = sortByRank(named)
	others = sortByRank(others)

	arranged := make([]item, 0, len(items))
	for _, next := range named {
		for len(others) > 0 && others[0].now >= 0 && others[0].now < next.now {
			arranged = append(arranged, others[0].item)
			others = others[1:]
		}
		arranged = append(arranged, next.item)
	}
	for _, other := range others {
		arranged = append(arranged, other.item)
	}
	return arranged, nil
}

// rankedItem is an item with its place in the order that it is sorted by, and in the present one. -1 is no place.
type rankedItem struct {
	item
	rank, now int
}

// sortingCost is in merged values. A stable sort in place takes n log² n moves, unless there is nothing to move.
func sortingCost(items []rankedItem) int {
	const movesPerValue = 50
	isSorted := slices.IsSortedFunc(items, func(a, b rankedItem) int { return a.rank - b.rank })
	if len(items) == 0 || isSorted && items[0].rank >= 0 {
		return 0
	}
	log := bits.Len(uint(len(items)))
	return len(items) * log * log / movesPerValue
}

// sortByRank has two quirks of kubectl's. An item with no rank is both before and after every other, and one
// in which an earlier merge left a $patch: delete goes last.
func sortByRank(items []rankedItem) []rankedItem {
	var last []rankedItem
	items = slices.DeleteFunc(items, func(each rankedItem) bool {
		goesLast := each.value.Get(patchDirective).Str() == "delete"
		if goesLast {
			last = append(last, each)
		}
		return goesLast
	})
	sort.SliceStable(items, func(i, j int) bool {
		return items[i].rank < 0 || items[j].rank < 0 || items[i].rank < items[j].rank
	})
	return append(items, last...)
}

// positions holds where each identity first stands in a list.
type positions map[itemID]int

func firstPositions(items []item) positions {
	first := make(positions, len(items))
	for i, each := range slices.Backward(items) {
		first[each.id] = i
	}
	return first
}

func (p positions) of(id itemID) int {
	if at, found := p[id]; found {
		return at
	}
	return -1
}
