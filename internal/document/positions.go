package document

import (
	"iter"
	"slices"
)

// A draft of a container that has an Origin keeps track of where each entry stood. Its text can then lose the very
// item that was removed, and not one that reads the same.

// IsRearranged reports whether a container that has an Origin may have lost, moved or renamed an entry.
func (v Value) IsRearranged() bool {
	origin := v.Origin()
	return origin != nil && (origin.positions != nil || origin.rebuilt)
}

// FormerPositions returns the position that each item or member had in the container as it was read, whatever value it
// has been given since. A new one's is out of range. It returns nil if that is not known.
func (v Value) FormerPositions() []int {
	origin := v.Origin()
	if origin == nil || origin.rebuilt {
		return nil
	}
	former := make([]int, 0, v.Len())
	for i := range len(v.node.items) + len(v.node.members) {
		if v.kind == Array || v.node.members[i].Value.Exists() {
			former = append(former, origin.formerPosition(i))
		}
	}
	return former
}

// FormerMembers yields each member of an object that has an Origin, after the position that FormerPositions gives it.
func (v Value) FormerMembers() iter.Seq2[int, Member] {
	return func(yield func(int, Member) bool) {
		for i, m := range v.open().members {
			if m.Value.Exists() && !yield(v.node.origin.formerPosition(i), m) {
				return
			}
		}
	}
}

// MemberAt returns the member at a position of an object as it was read.
func (v Value) MemberAt(position int) (m Member, exists bool) {
	if members := v.open().members; position >= 0 && position < len(members) {
		return members[position], true
	}
	return m, false
}

func (o *Origin) formerPosition(i int) int {
	switch {
	case o.positions == nil && !o.rebuilt:
		return i
	case i < len(o.positions):
		return int(o.positions[i])
	default:
		return noPosition
	}
}

const noPosition = -1

// descendFrom makes n an edited copy of a node that has an origin.
func (n *node) descendFrom(from *node) {
	n.origin = from.origin
	n.offset = from.offset
	n.watched = from.watched
	n.edited = true
	if from.origin.positions != nil {
		n.origin = new(*from.origin)
		n.origin.positions = slices.Clone(from.origin.positions)
	}
}

// notePositions is called before the entries of a draft are rearranged. It reports whether their positions are kept.
func (n *node) notePositions() bool {
	if n.origin == nil || n.origin.rebuilt {
		return false
	}
	if n.origin.positions == nil {
		n.origin = new(*n.origin)
		n.origin.positions = make([]int32, len(n.items)+len(n.members))
		for i := range n.origin.positions {
			n.origin.positions[i] = int32(i)
		}
	}
	return true
}

func (n *node) noteRemoval(i int) {
	if n.notePositions() && i < len(n.origin.positions) {
		n.origin.positions = without(n.origin.positions, i)
	}
}

func (n *node) noteInsertion(i int) {
	if n.notePositions() && i < len(n.origin.positions) {
		n.origin.positions = slices.Insert(n.origin.positions, i, noPosition)
	}
}
