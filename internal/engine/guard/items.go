package guard

import "github.com/patchbay-dev/patchbay/internal/document"

// itemPair is one item of an array before and after a change. One side is Absent if the item came or went.
type itemPair struct {
	before, after document.Value
	index         int // where it is, or else where it was
	moved         bool
	newKey        string // the key by which a selector picks a new item, if that selector picked none before
}

func (p *itemPair) change(array document.Change) document.Change {
	return document.Change{Path: append(array.Path, document.Index(p.index)), Before: p.before, After: p.after}
}

// identity is what tells an item from the others. Items with the same identity, or with none, go by their order.
type identity struct {
	key, text string
	picked    bool // by a selector
}

func identify(item document.Value, selectors []*selectorSet) identity {
	var id identity
	for _, set := range selectors {
		text, ok := set.textOf(item)
		if ok && set.byText[text] != nil {
			return identity{key: set.key, text: text, picked: true}
		}
		if ok && set.key != "" && id.key == "" {
			id = identity{key: set.key, text: text}
		}
	}
	return id
}

// pairItems returns the items of an array that a change has touched. With no selectors it goes by position.
func (c *comparison) pairItems(change document.Change, selectors []*selectorSet) ([]itemPair, error) {
	before, after := change.Before.Items(), change.After.Items()
	count := len(before) + len(after)
	if err := c.meter.Add(valuesPerContainer + count*(1+len(selectors))); err != nil {
		return nil, err
	}
	if pairs, ok := pairByPosition(before, after, selectors); ok {
		return pairs, nil
	}
	if err := c.meter.Add(count * valuesPerIdentity); err != nil {
		return nil, err
	}
	return c.pairByIdentity(before, after, selectors)
}

// pairByPosition is the quick way for the usual change, in which no item comes, goes or moves.
func pairByPosition(before, after []document.Value, selectors []*selectorSet) ([]itemPair, bool) {
	if len(before) != len(after) {
		return nil, false
	}
	var pairs []itemPair
	for i := range after {
		if document.Identical(before[i], after[i]) {
			continue
		}
		if identify(before[i], selectors) != identify(after[i], selectors) {
			return nil, false
		}
		pairs = append(pairs, itemPair{before: before[i], after: after[i], index: i})
	}
	return pairs, true
}

func (c *comparison) pairByIdentity(before, after []document.Value, selectors []*selectorSet) ([]itemPair, error) {
	// For each identity, the positions of the old items that have no partner yet.
	waiting := map[identity][]int{}
	for i, item := range before {
		id := identify(item, selectors)
		if err := c.meter.Add(len(id.text) / bytesPerValue); err != nil {
			return nil, err
		}
		waiting[id] = append(waiting[id], i)
	}

	var pairs []itemPair
	stays := make([]bool, len(before))
	for i, item := range after {
		pair := itemPair{after: item, index: i}
		id := identify(item, selectors)
		positions, known := waiting[id]
		if len(positions) > 0 {
			pair.before = before[positions[0]]
			pair.moved = positions[0] != i
			stays[positions[0]] = true
			positions = positions[1:]
		} else if id.picked && !known {
			pair.newKey = id.key
		}
		waiting[id] = positions
		if !document.Identical(pair.before, pair.after) {
			pairs = append(pairs, pair)
		}
	}
	for i, item := range before {
		if !stays[i] {
			pairs = append(pairs, itemPair{before: item, index: i})
		}
	}
	return pairs, nil
}
