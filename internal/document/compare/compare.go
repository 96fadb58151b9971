// Package compare pairs the parts of two documents. A list of changes, a JSON Patch, a merge patch and a three-way
// merge are all views of that one pairing.
//
// Its time is in step with the parts that differ: it does not look inside what the two documents share, or spell alike.
package compare

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Keys returns the fields by which a schema tells apart the items of the list at a path, or nil.
// It is asked only about lists that may differ.
type Keys func(list document.Path) []string

// Options say how to compare. The zero value knows no schema and has no limit.
type Options struct {
	Budget *limit.Budget
	Keys   Keys
	// Spelling tells apart two spellings of one value, such as 1.10 and 1.1.
	Spelling bool
	// NoMoves takes an item that changed its place for one removed and one added.
	NoMoves bool
}

// Delta is how one value differs from another. The zero Delta is no difference.
type Delta struct {
	before, after document.Value
	replaced      bool     // added, removed or replaced as a whole
	parts         []part   // the keys or items that differ, in the old order and then the additions
	items         *pairing // set if parts are items
}

// part is a key or an item that differs. Where only one side has it, from and to are the same.
type part struct {
	Delta
	from, to document.Segment
	moved    bool
}

// Equal reports whether there is no difference.
func (d *Delta) Equal() bool { return !d.replaced && len(d.parts) == 0 }

// Values compares two values by what they mean, with no limit. keys may be nil.
func Values(before, after document.Value, keys Keys) *Delta {
	delta, _ := Options{Keys: keys}.Compare(before, after) // only a budget fails
	return delta
}

// Compare pairs the parts of two values. It fails only at a limit.
func (o Options) Compare(before, after document.Value) (*Delta, error) {
	c := comparison{Options: o}
	delta := c.values(make(document.Path, 0, usualDepth), before, after)
	return &delta, c.err
}

const usualDepth = 16

// comparison is Options at work. Once err is set it looks inside nothing more.
type comparison struct {
	Options
	err error
}

func (c *comparison) pay(cost limit.Cost, units int) bool {
	if c.err == nil && c.Budget != nil {
		c.err = c.Budget.Charge(cost, units)
	}
	return c.err == nil
}

func (c *comparison) reserve(bytes int) bool {
	if c.err == nil && c.Budget != nil {
		c.err = c.Budget.Reserve(bytes)
	}
	return c.err == nil
}

func (c *comparison) add(parts []part, p part) []part {
	const bytesPerPart = 200 // with the room that append adds
	if len(parts) == cap(parts) && !c.reserve(len(parts)*bytesPerPart) {
		return parts
	}
	return append(parts, p)
}

func (c *comparison) values(path document.Path, before, after document.Value) Delta {
	d := Delta{before: before, after: after}
	switch {
	case document.Identical(before, after):
	case !haveLikeParts(before, after):
		d.replaced = !c.sameScalar(before, after)
	case !c.pay(limit.ComparedValue, before.Len()+after.Len()) || !c.pay(limit.ComparedByte, min(before.Size(), after.Size())):
	case before.Kind() == document.Object:
		d.parts = c.members(path, before, after)
	case !c.reserve((before.Len() + after.Len()) * limit.BytesPerPairedItem):
	default:
		d.items = c.pair(path, before.Items(), after.Items())
		d.parts = c.items(path, before.Items(), after.Items(), d.items)
	}
	return d
}

// haveLikeParts reports whether two values are both objects or both lists, with the same tag.
func haveLikeParts(a, b document.Value) bool {
	return a.IsContainer() && a.Kind() == b.Kind() && a.Tag() == b.Tag()
}

func (c *comparison) sameScalar(a, b document.Value) bool {
	return !a.IsContainer() && document.Equal(a, b) && (!c.Spelling || a.Spelling() == b.Spelling())
}

func (c *comparison) members(path document.Path, before, after document.Value) []part {
	var parts []part
	for key, values := range document.PairMembers(before, after) {
		at := document.Key(key)
		if d := c.values(append(path, at), values[0], values[1]); !d.Equal() {
			parts = c.add(parts, part{Delta: d, from: at, to: at})
		}
	}
	return parts
}

func (c *comparison) items(path document.Path, before, after []document.Value, pairs *pairing) []part {
	var parts []part
	for i, j := range pairs.to {
		at := document.Index(i)
		if j == none {
			parts = c.add(parts, part{Delta: Delta{before: before[i], replaced: true}, from: at, to: at})
		} else if d := c.values(append(path, at), before[i], after[j]); !d.Equal() || pairs.isMoved(i) {
			parts = c.add(parts, part{Delta: d, from: at, to: document.Index(j), moved: pairs.isMoved(i)})
		}
	}
	for j, i := range pairs.from {
		if at := document.Index(j); i == none {
			parts = c.add(parts, part{Delta: Delta{after: after[j], replaced: true}, from: at, to: at})
		}
	}
	return parts
}
