package document

// Arena makes the arrays and objects of one text from a few large allocations, where NewArray and NewObject
// take two each. Any value from it keeps its neighbours alive. The zero value is ready for use.
type Arena struct {
	nodes   slab[node]
	items   slab[Value]
	members slab[Member]
	shared  *node // by the scalars that were last given an origin
}

// Array returns an array of a copy of the items. None may be Absent, or belong to a Draft.
func (a *Arena) Array(items []Value) Value {
	n := &a.nodes.take(1)[0]
	n.extent = emptyContainer
	n.items = a.items.take(len(items))
	for i, item := range items {
		n.items[i] = item
		n.include(itemOverhead, item.extent())
	}
	return Value{kind: Array, node: n}
}

// Object returns an object of a copy of the members. Keys must differ, and values are as for Array.
func (a *Arena) Object(members []Member) Value {
	n := &a.nodes.take(1)[0]
	n.extent = emptyContainer
	n.members = a.members.take(len(members))
	for i, m := range members {
		n.members[i] = m
		n.include(memberOverhead(m.Key), m.Value.extent())
	}
	return Value{kind: Object, node: n}
}

// Place gives an origin, and the offsets of its text there, to a scalar or to a container that the arena has just made.
func (a *Arena) Place(v Value, origin *Origin, start, end int) Value {
	switch escapes := v.escapes(); {
	case v.IsContainer():
		v.node.origin = origin
		v.node.offset = uint32(end)
		v.node.watched = origin.Watches != nil
	case escapes != 0 || origin.Tag != "" || origin.Spelling != "":
		v.node = &a.nodes.take(1)[0]
		v.node.origin = origin
		v.node.size = escapes
	default:
		if a.shared == nil || a.shared.origin != origin {
			a.shared = &a.nodes.take(1)[0]
			a.shared.origin = origin
		}
		v.node = a.shared
	}
	return v.Relocated(start)
}

// WithJSON tells a container that the arena has just made which JSON text it was read from.
func (*Arena) WithJSON(v Value, text string) Value {
	v.text = text
	v.node.spaced = true
	return v
}

// slab hands out parts of allocations that grow with use, so that a small text wastes little.
type slab[T any] struct {
	free []T
	used int
}

func (s *slab[T]) take(count int) []T {
	const smallest, largest = 8, 512
	if count > len(s.free) {
		s.free = make([]T, max(count, min(max(s.used/2, smallest), largest)))
	}
	s.used += count
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}
