package document

// Arena makes the arrays and objects of one text from a few large allocations, where NewArray and NewObject
// take two each. Any value from it keeps its neighbours alive. The zero value is ready for use.
type Arena struct {
	nodes   slab[node]
	items   slab[Value]
	members slab[Member]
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
