package document

// Rename gives another key to the member at path, which keeps its place. The member must exist, and the key must not.
func (d *Draft) Rename(path Path, key string) {
	last := len(path) - 1
	d.root = update(d.root, path[:last], func(object Value) Value {
		object = editable(object, Object)
		n := object.node
		old := path[last].Key
		i := n.find(old)
		n.notePositions()
		n.members[i].Key = key
		n.size += len(key) - len(old)
		if index := n.index.Load(); index != nil {
			delete(*index, old)
			(*index)[key] = i
		}
		return object
	})
}

// RemoveItems takes items out of the array at path in one pass. Their indexes must exist, and be in rising order.
func (d *Draft) RemoveItems(path Path, indexes []int) {
	d.root = update(d.root, path, func(array Value) Value {
		array = editable(array, Array)
		n := array.node
		if n.notePositions() {
			n.origin.positions = withoutEach(n.origin.positions, indexes)
		}
		for _, i := range indexes {
			n.exclude(itemOverhead, n.items[i].extent())
		}
		n.items = withoutEach(n.items, indexes)
		return array
	})
}

func withoutEach[T any](s []T, indexes []int) []T {
	kept := s[:0]
	for i, element := range s {
		if len(indexes) > 0 && indexes[0] == i {
			indexes = indexes[1:]
		} else {
			kept = append(kept, element)
		}
	}
	return kept
}
