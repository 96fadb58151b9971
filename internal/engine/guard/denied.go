package guard

import "github.com/patchbay-dev/patchbay/internal/document"

// denied reports what has changed at or below the paths that go through a node. Each path is followed on its own,
// in the value before and the value after, whatever has become of the containers on the way.
func (c *comparison) denied(change document.Change, n *node) error {
	if n == nil || document.Identical(change.Before, change.After) {
		return nil
	}
	if n.ends {
		return c.forbidAny(change)
	}
	err := c.eachChild(change, func(segment document.Segment, child document.Change) error {
		if err := c.deniedChild(child, n.children[segment]); err != nil {
			return err
		}
		if err := c.deniedByForm(child, segment, n); err != nil {
			return err
		}
		return c.denied(child, n.wildcard)
	})
	if err != nil {
		return err
	}
	for _, selectors := range n.selectors {
		if err := c.deniedItems(change, selectors); err != nil {
			return err
		}
	}
	return nil
}

// deniedChild is denied for a key or an index that a path names. If the path goes on into a string, its author means
// a field of the document in there, and that is safe only while the string stays as it is.
func (c *comparison) deniedChild(change document.Change, n *node) error {
	if n != nil && change.Before.Kind() == document.String && !change.After.IsContainer() {
		return c.forbidAny(change)
	}
	return c.denied(change, n)
}

func (c *comparison) deniedItems(change document.Change, selectors *selectorSet) error {
	pairs, err := c.pairItems(change, []*selectorSet{selectors})
	if err != nil {
		return err
	}
	for _, pair := range pairs {
		if err := c.denied(pair.change(change), selectors.match(pair.before.Or(pair.after))); err != nil {
			return err
		}
	}
	return nil
}
