package document

import (
	"math"
	"sort"
)

// expand splits the text of a container into its items or members. Containers among them stay text.
func (v Value) expand() {
	n, kind := v.node, v.kind
	from := n.unread
	length := int(-n.holes)
	n.unread = nil
	n.holes = 0
	if kind == Object {
		n.members = make([]Member, length)
	} else {
		n.items = make([]Value, length)
	}
	at := int(n.offset) - len(v.text) + 1
	for i := range length {
		if kind == Array {
			n.items[i], at = from.value(from.skipPunctuation(at))
			continue
		}
		n.members[i].Key, at = from.key(at)
		n.members[i].Value, at = from.value(at)
	}
}

// key returns the next key from a position, and where its value starts.
func (o *outline) key(at int) (string, int) {
	at = o.skipPunctuation(at)
	end, escaped := scanString(o.text, at)
	return unquote(o.text[at:end], escaped), o.skipPunctuation(end)
}

func (o *outline) skipPunctuation(at int) int {
	for c := o.text[at]; c == ',' || c == ':' || c <= ' '; c = o.text[at] {
		at++
	}
	return at
}

// value returns the value that starts at a position, and where it ends.
func (o *outline) value(at int) (Value, int) {
	if c := o.text[at]; c == '{' || c == '[' {
		found := o.spanAt(at)
		return o.container(found), int(found.end)
	}
	v, end := JSONScalar(o.text, at)
	if o.origin != nil {
		v = o.scalars.Place(v, o.origin, at, end)
	}
	return v, end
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
func (o *outline) spanAt(start int) span {
	i := sort.Search(len(o.spans), func(i int) bool { return int(o.spans[i].start) >= start })
	if i < len(o.spans) && int(o.spans[i].start) == start {
		return o.spans[i]
	}
	rescan := scanner{outline: outline{text: o.text}, maxDepth: math.MaxInt, allowDuplicates: true, isRescan: true}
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
