package document

import (
	"math"
	"sort"
)

// expand splits the text of a container into its items or members. Containers among them stay text.
func (v Value) expand() {
	n := v.node
	inside := v.enter()
	length := int(-n.holes)
	n.unread = nil
	n.holes = 0
	if v.kind == Array {
		n.items = make([]Value, length)
		for i := range n.items {
			n.items[i] = inside.value()
		}
		return
	}
	n.members = make([]Member, length)
	for i := range n.members {
		n.members[i].Key = inside.key()
		n.members[i].Value = inside.value()
	}
}

// cursor goes through the keys and values of one container.
type cursor struct {
	*outline
	at       int
	nextSpan int // the position of the first that is ahead
}

// enter takes a container that is still text.
func (v Value) enter() cursor {
	from := v.node.unread
	c := cursor{outline: from, at: int(v.node.offset) - len(v.text) + 1, nextSpan: len(from.spans)}
	if len(v.text) > shortestNoted {
		c.nextSpan = sort.Search(len(from.spans), func(i int) bool { return int(from.spans[i].start) >= c.at })
	}
	return c
}

func (c *cursor) key() (key string) {
	key, c.at = keyAt(c.text, c.at)
	return key
}

// keyAt returns the next key from a position of a checked text, and where it ends.
func keyAt(text string, at int) (string, int) {
	key, end := checkedString(text, skipPunctuation(text, at))
	return key.text, end
}

func skipPunctuation(text string, at int) int {
	for c := text[at]; c == ',' || c == ':' || c <= ' '; c = text[at] {
		at++
	}
	return at
}

func (c *cursor) value() (v Value) {
	start := skipPunctuation(c.text, c.at)
	if first := c.text[start]; first == '{' || first == '[' {
		found := c.spanAt(start)
		c.at = int(found.end)
		return c.container(found)
	}
	v, c.at = JSONScalar(c.text, start)
	if c.origin != nil {
		v = c.scalars.Place(v, c.origin, start, c.at)
	}
	return v
}

// JSONScalar returns the scalar that starts at a position of a checked text, and where it ends.
func JSONScalar(text string, at int) (Value, int) {
	switch text[at] {
	case '"':
		return checkedString(text, at)
	case 't':
		return NewBool(true), at + len("true")
	case 'f':
		return NewBool(false), at + len("false")
	case 'n':
		return NewNull(), at + len("null")
	default:
		end := scanNumber(text, at)
		return NewNumber(text[at:end]), end
	}
}

// spanAt returns the span of the container that opens at start. A short one was not noted, and is scanned again.
func (c *cursor) spanAt(start int) span {
	if c.nextSpan < len(c.spans) && int(c.spans[c.nextSpan].start) == start {
		found := c.spans[c.nextSpan]
		c.nextSpan = int(found.next)
		return found
	}
	var rescan scanner
	rescan.text = c.text
	rescan.maxDepth = math.MaxInt
	rescan.allowDuplicates = true
	rescan.isRescan = true
	found, _ := rescan.container(start, 1)
	return found
}

func (o *outline) container(s span) Value {
	v := Value{kind: Array, text: o.text[s.start:s.end]}
	if v.text[0] == '{' {
		v.kind = Object
	}
	v.node = &node{
		extent: extent{size: len(v.text), count: int(s.count), depth: int32(s.depth)},
		unread: o, origin: o.origin, offset: s.end, holes: -int32(s.length), spaced: o.spaced,
	}
	v.node.size += min(v.node.count, 1) // see Value.extent
	if o.origin != nil {
		v.extra = s.start
	}
	return v
}

// Peek is Get for one look into each of many objects. It leaves one that is still JSON text as it is.
func (v Value) Peek(key string) Value {
	if v.kind != Object || v.node.unread == nil || v.node.watched {
		return v.Get(key)
	}
	inside := v.enter()
	for range -v.node.holes {
		if name, value := inside.key(), inside.value(); name == key {
			return value
		}
	}
	return Value{}
}
