package document

import "sync/atomic"

const (
	// Below this many members, a scan of the keys is faster than a map.
	wideObject = 32
	// An index costs more than a few scans, and most wide objects are asked for a key or two.
	scansBeforeIndex = 8

	itemOverhead = len(",")
)

func memberOverhead(key string) int { return len(key) + len(`"":,`) }

// extent is how much a value holds once everything shared in it is spelt out.
type extent struct {
	size, count int
	depth       int32
	secrets     int32 // how many values in it have the secretMark
}

var emptyContainer = extent{size: len("{}"), depth: 1}

func (e *extent) include(overhead int, child extent) {
	e.size += overhead + child.size
	e.count += 1 + child.count
	e.depth = max(e.depth, 1+child.depth)
	e.secrets += child.secrets
}

func (e *extent) exclude(overhead int, child extent) {
	e.size -= overhead + child.size
	e.count -= 1 + child.count
	e.secrets -= child.secrets
}

func (v Value) extent() extent {
	secrets := int32(v.extra / secretMark)
	switch {
	case v.IsContainer():
		e := v.node.extent
		e.size -= min(e.count, 1) // a node counts a comma after its last child too
		e.secrets += secrets
		return e
	case v.kind == String:
		return extent{size: len(v.text) + len(`""`) + v.escapes(), secrets: secrets}
	default:
		return extent{size: len(v.text), secrets: secrets}
	}
}

// escapes is how much longer a string gets as JSON, quotes aside.
func (v Value) escapes() int {
	if v.node != nil {
		return v.node.size
	}
	return int(v.extra &^ secretMark)
}

// node is the inside of an array or an object. A scalar's holds only its origin, and its escapes for a size.
type node struct {
	extent
	items   []Value
	members []Member // in a wide draft, a removed member leaves a hole: an Absent value
	// index maps keys to positions in members. It is nil until a wide object has been searched often. A read
	// builds it, so it is atomic, which lets goroutines share a frozen object.
	index   atomic.Pointer[map[string]int]
	unread  *outline // set until the text has been split into items or members
	origin  *Origin
	offset  uint32 // where the text ends in unread, or in the origin's source
	holes   int32  // how many more entries items and members have than the container; negative while it is unread
	scans   atomic.Int32
	edited  bool // it is no longer as its origin has it
	watched bool // its origin has Watches
	spaced  bool // the text may hold white space
	draft   bool // one Draft holds the only reference, and may edit it in place
}

// open returns the node of a container, with its items or members split out of its text.
func (v Value) open() *node {
	if v.node.unread != nil {
		v.expand()
	}
	return v.node
}

func (n *node) get(key string) Value {
	if i := n.find(key); i >= 0 {
		return n.members[i].Value
	}
	return Value{}
}

// find returns the position of a key in members, or -1.
func (n *node) find(key string) int {
	index := n.index.Load()
	if index == nil && len(n.members) > wideObject && n.scans.Add(1) > scansBeforeIndex {
		index = n.buildIndex()
	}
	if index != nil {
		if i, ok := (*index)[key]; ok {
			return i
		}
		return -1
	}
	for i := range n.members {
		if n.members[i].Key == key && n.members[i].Value.Exists() {
			return i
		}
	}
	return -1
}

func (n *node) buildIndex() *map[string]int {
	index := make(map[string]int, len(n.members))
	for i, m := range n.members {
		if m.Value.Exists() {
			index[m.Key] = i
		}
	}
	n.index.Store(&index)
	return &index
}
