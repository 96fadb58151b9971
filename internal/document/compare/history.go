package compare

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// History remembers which step last wrote at each place of a document, and follows the items of a list as they shift.
// The zero value has seen no write.
type History struct {
	root place
}

// place is a value that a step has written at, or below. It counts steps from 1, so that 0 is none.
type place struct {
	put     int // replaced or removed it whole
	latest  int // wrote at it or below
	moved   int
	resized int // added, removed or moved one of its items

	keys      map[string]*place
	items     []*place // the start of the list as it stands
	originals []*place // the start of the list as it first was
}

// Note records that a step has made a change at a path. An item that comes or goes shifts those after it.
func (h *History) Note(step int, path document.Path, change *Delta) {
	step++
	at := &h.root
	for i, segment := range path {
		at.latest = step
		if i == len(path)-1 && segment.IsIndex() && change.op() != document.OpReplace {
			at.resize(step, segment.Index, change.op())
			return
		}
		at = at.child(segment)
	}
	if !change.Equal() || !change.after.IsContainer() {
		at.note(step, change)
	}
}

func (p *place) child(segment document.Segment) *place {
	if segment.IsIndex() {
		p.reach(segment.Index + 1)
		return p.items[segment.Index]
	}
	if p.keys == nil {
		p.keys = map[string]*place{}
	}
	if p.keys[segment.Key] == nil {
		p.keys[segment.Key] = new(place)
	}
	return p.keys[segment.Key]
}

// reach makes places for the first items.
func (p *place) reach(length int) {
	for len(p.items) < length {
		item := new(place)
		p.items = append(p.items, item)
		p.originals = append(p.originals, item)
	}
}

func (p *place) resize(step, index int, op document.Op) {
	p.resized = step
	if op == document.OpAdd {
		p.reach(index)
		p.items = slices.Insert(p.items, index, &place{put: step, latest: step})
		return
	}
	*p.child(document.Index(index)) = place{put: step, latest: step}
	p.items = slices.Delete(p.items, index, index+1)
}

// note marks only the parts that differ, so a step that appends to a list has not written the other items.
func (p *place) note(step int, d *Delta) {
	p.latest = step
	if len(d.parts) == 0 {
		p.put, p.keys, p.items, p.originals = step, nil, nil, nil
		return
	}
	for i := range d.parts {
		part := &d.parts[i]
		if part.moved {
			p.child(part.from).moved = step
		}
		if part.moved || part.op() != document.OpReplace {
			p.resized = step
		}
		if !part.Equal() && (d.items == nil || part.before.Exists()) {
			p.child(part.from).note(step, &part.Delta)
		}
	}
	if d.items != nil {
		p.rearrange(step, d.items)
	}
}

func (p *place) rearrange(step int, pairs *pairing) {
	p.reach(len(pairs.to))
	items := make([]*place, len(pairs.from))
	for j, i := range pairs.from {
		if i == none {
			items[j] = &place{put: step, latest: step}
		} else {
			items[j] = p.items[i]
		}
	}
	p.items = items
}

// StepOf returns the last step that wrote where a net change is, or -1 if no step wrote at all.
func (h *History) StepOf(c Change) int {
	at := &h.root
	above := 0
	for i, segment := range c.To {
		above = max(above, at.put)
		next := at.keys[segment.Key]
		switch isLast := i == len(c.To)-1; {
		case !segment.IsIndex():
		case isLast && c.Op == OpMove:
			if item := itemOf(at.originals, c.From[i].Index); item != nil {
				above = max(above, item.moved, item.put)
			}
			next = nil
		case isLast && c.Op == document.OpRemove:
			next = itemOf(at.originals, c.From[i].Index)
		default:
			next = itemOf(at.items, segment.Index)
		}
		if next == nil || next.latest == 0 {
			// Of two equal items, or two that swapped places, the step may have touched the other.
			return cmp.Or(above, at.resized, at.latest) - 1
		}
		at = next
	}
	return max(above, at.latest) - 1
}

func itemOf(items []*place, index int) *place {
	if index >= len(items) {
		return nil
	}
	return items[index]
}
