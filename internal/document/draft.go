package document

import "slices"

// An object is made or copied because it is about to change, most often by gaining a few members.
const (
	roomToStart = 2
	roomToGrow  = 4
)

// Draft is a document being edited. The first edit below a container copies it, and later edits change
// that copy in place, so many writes pay for one copy and the value it started from stays as it was.
type Draft struct {
	root Value
}

// NewDraft starts editing from v.
func NewDraft(v Value) Draft {
	v.Seal()
	return Draft{root: v}
}

// Value returns the document as it stands. Later edits do not affect it.
func (d *Draft) Value() Value {
	d.root.Seal()
	return d.root
}

// Peek returns the document for a look. Later edits may change it, so Seal any part that is to be kept.
func (d *Draft) Peek() Value { return d.root }

// Seal makes a value taken from Draft.Peek safe to keep: the draft will copy it before editing it again.
func (v Value) Seal() {
	if v.node == nil || !v.node.draft {
		return
	}
	v.node.draft = false
	for _, item := range v.node.items {
		item.Seal()
	}
	for _, m := range v.node.members {
		m.Value.Seal()
	}
}

// Set puts value at path, or removes what is there if value is Absent. Whatever on the way is not the
// container that the path needs is replaced by one, and arrays are padded with null.
func (d *Draft) Set(path Path, value Value) {
	if !value.Exists() {
		d.Remove(path)
		return
	}
	value.Seal()
	d.root = update(d.root, path, func(Value) Value { return value })
}

// Insert puts value before the array item at path, or after the last one. The array must exist.
func (d *Draft) Insert(path Path, value Value) {
	value.Seal()
	last := len(path) - 1
	d.root = update(d.root, path[:last], func(array Value) Value {
		array = editable(array, Array)
		array.node.noteInsertion(path[last].Index)
		array.node.items = slices.Insert(array.node.items, path[last].Index, value)
		array.node.include(itemOverhead, value.extent())
		return array
	})
}

// Remove takes away the key or item at path, if there is one. Later items move up.
func (d *Draft) Remove(path Path) {
	if len(path) == 0 {
		d.root = Value{}
		return
	}
	if !d.root.At(path).Exists() {
		return
	}
	last := len(path) - 1
	d.root = update(d.root, path[:last], func(parent Value) Value {
		parent = editable(parent, parent.kind)
		if parent.kind == Array {
			parent.node.removeItem(path[last].Index)
		} else {
			parent.node.removeMember(path[last].Key)
		}
		return parent
	})
}

func update(v Value, path Path, change func(Value) Value) Value {
	if len(path) == 0 {
		return change(v)
	}
	var slot *Value
	overhead := itemOverhead
	if s := path[0]; s.IsIndex() {
		v = editable(v, Array)
		slot = v.node.itemSlot(s.Index)
	} else {
		v = editable(v, Object)
		slot = v.node.memberSlot(s.Key)
		overhead = memberOverhead(s.Key)
	}
	v.node.exclude(overhead, slot.extent())
	*slot = update(*slot, path[1:], change)
	v.node.include(overhead, slot.extent())
	return v
}

// editable returns a container of the kind that may be changed in place, with the content of v if v is of that kind.
func editable(v Value, kind Kind) Value {
	if v.kind != kind {
		return Value{kind: kind, node: &node{extent: emptyContainer, draft: true}}
	}
	if v.node.draft {
		return v
	}
	from := v.open()
	n := &node{extent: from.extent, holes: from.holes, draft: true}
	if from.origin != nil {
		n.descendFrom(from)
	}
	if kind == Array {
		n.items = append(make([]Value, 0, len(from.items)+1), from.items...)
	} else {
		n.members = append(make([]Member, 0, len(from.members)+roomToGrow), from.members...)
	}
	return Value{kind: kind, node: n, extra: v.extra}
}

func (n *node) itemSlot(i int) *Value {
	n.items = slices.Grow(n.items, max(i+1-len(n.items), 0))
	null := NewNull()
	for len(n.items) <= i {
		n.items = append(n.items, null)
		n.include(itemOverhead, null.extent())
	}
	return &n.items[i]
}

func (n *node) memberSlot(key string) *Value {
	i := n.find(key)
	if i < 0 {
		i = len(n.members)
		if n.members == nil {
			n.members = make([]Member, 0, roomToStart)
		}
		n.members = append(n.members, Member{Key: key, Value: NewNull()})
		n.include(memberOverhead(key), n.members[i].Value.extent())
		if index := n.index.Load(); index != nil {
			(*index)[key] = i
		}
	}
	return &n.members[i].Value
}

func (n *node) removeItem(i int) {
	n.exclude(itemOverhead, n.items[i].extent())
	n.noteRemoval(i)
	n.items = without(n.items, i)
}

// without closes the gap from the nearer end, so that emptying a slice from either end takes linear time.
func without[T any](s []T, i int) []T {
	if i < len(s)/2 {
		copy(s[1:], s[:i])
		return s[1:]
	}
	return slices.Delete(s, i, i+1)
}

// removeMember leaves a hole in a wide object, where closing the gap would move every position in the index.
func (n *node) removeMember(key string) {
	i := n.find(key)
	n.exclude(memberOverhead(key), n.members[i].Value.extent())
	if len(n.members) <= wideObject {
		n.noteRemoval(i)
		n.members = slices.Delete(n.members, i, i+1)
		return
	}
	n.notePositions()
	n.members[i] = Member{}
	n.holes++
	if index := n.index.Load(); index != nil {
		delete(*index, key)
	}
}
