package guard

import "github.com/patchbay-dev/patchbay/internal/document"

// allowed reports what has changed outside the paths that go through some nodes.
func (c *comparison) allowed(change document.Change, list nodes) error {
	before, after := change.Before, change.After
	if err := c.meter.Add(len(list)); err != nil {
		return err
	}
	if list.anyEnds() || document.Identical(before, after) {
		return nil
	}
	// On the way to an allowed path, a container may stay or be made. It may not go, or become something else.
	if !list.leadInto(after.Kind()) || before.Exists() && before.Kind() != after.Kind() || before.Tag() != after.Tag() {
		return c.forbidAny(change)
	}
	if after.Kind() == document.Array {
		return c.allowedItems(change, list)
	}
	return c.eachChild(change, func(segment document.Segment, child document.Change) error {
		if err := c.meter.Add(len(list)); err != nil {
			return err
		}
		return c.allowed(child, list.underKey(segment.Key))
	})
}

func (c *comparison) allowedItems(change document.Change, list nodes) error {
	selectors := list.selectors()
	pairs, err := c.pairItems(change, selectors)
	if err != nil {
		return err
	}
	for _, pair := range pairs {
		if err := c.meter.Add(len(list) + len(selectors)); err != nil {
			return err
		}
		item := pair.change(change)
		if pair.newKey != "" {
			// An item that a selector asks for is a parent like any other, and its key is part of making it.
			item.Before = document.NewObject(document.Field(pair.newKey, pair.after.Get(pair.newKey)))
		}
		if err := c.allowed(item, pair.nodesFor(list, selectors)); err != nil {
			return err
		}
	}
	return nil
}

// nodesFor returns the levels that cover an item both as it was and as it is.
func (p *itemPair) nodesFor(list nodes, selectors []*selectorSet) nodes {
	var below nodes
	for _, n := range list {
		below = below.with(n.wildcard)
		if !p.moved {
			below = below.with(n.children[document.Index(p.index)])
		}
	}
	for _, set := range selectors {
		if match := set.match(p.before.Or(p.after)); match == set.match(p.after.Or(p.before)) {
			below = below.with(match)
		}
	}
	return below
}
