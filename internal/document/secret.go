package document

import (
	"slices"
	"strings"
)

// Hidden is what a report shows in the place of a secret.
const Hidden = "(secret)"

// secretMark is a bit of Value.extra. It goes wherever the value is copied, and changes nothing else about it.
const secretMark = 1 << 31

// IsSecret reports whether v as a whole is secret. So are then its keys, and all that is in it.
func (v Value) IsSecret() bool { return v.extra&secretMark != 0 }

// HoldsSecret reports whether v or anything in it is secret. It takes constant time.
func (v Value) HoldsSecret() bool { return v.IsSecret() || v.node != nil && v.node.secrets != 0 }

// AsSecret returns v, and all that is in it, with the mark of a secret. Absent stays as it is.
func (v Value) AsSecret() Value {
	if !v.Exists() || v.IsSecret() {
		return v
	}
	v = v.MarkChildren(func(_ Segment, child Value) Value { return child.AsSecret() })
	v.extra |= secretMark
	return v
}

// MadeFrom returns a value that was computed from others. It is secret if any of them holds a secret.
func (v Value) MadeFrom(inputs ...Value) Value {
	if slices.ContainsFunc(inputs, Value.HoldsSecret) {
		return v.AsSecret()
	}
	return v
}

// WithMarksOf marks in a rebuilt copy what is secret at the same place in the original.
func (v Value) WithMarksOf(original Value) Value {
	switch {
	case original.IsSecret():
		return v.AsSecret()
	case !original.HoldsSecret():
		return v
	}
	return v.MarkChildren(func(segment Segment, child Value) Value { return child.WithMarksOf(original.Child(segment)) })
}

// Redacted returns v as a report may show it, with Hidden for each secret. Compare values before redacting them.
func (v Value) Redacted() Value {
	switch {
	case !v.HoldsSecret():
		return v
	case v.IsSecret():
		return NewString(Hidden)
	case v.kind == Array:
		return v.EditItems(func(_ int, item Value) Value { return item.Redacted() })
	default:
		return v.EditMembers(func(_ string, member Value) Value { return member.Redacted() })
	}
}

// MarkChildren passes each item or member through mark, which may only add marks to it. Unlike an edit, that
// leaves v its text.
func (v Value) MarkChildren(mark func(Segment, Value) Value) Value {
	if !v.IsContainer() {
		return v
	}
	v.Seal()
	from := v.open()
	marked := from
	note := func(before, after Value) bool {
		added := after.extent().secrets - before.extent().secrets
		if added == 0 {
			return false
		}
		if marked == from {
			marked = from.clone()
		}
		marked.secrets += added
		return true
	}
	for i, item := range from.items {
		if after := mark(Index(i), item); note(item, after) {
			marked.items[i] = after
		}
	}
	for i, m := range from.members {
		if after := mark(Key(m.Key), m.Value); note(m.Value, after) {
			marked.members[i].Value = after
		}
	}
	v.node = marked
	return v
}

// clone copies an open node.
func (n *node) clone() *node {
	return &node{
		extent: n.extent, items: slices.Clone(n.items), members: slices.Clone(n.members), origin: n.origin,
		offset: n.offset, holes: n.holes, edited: n.edited, watched: n.watched, spaced: n.spaced,
	}
}

// MayMention is false if no string in v starts with a word. It opens no JSON text, and does not see through an escape.
func (v Value) MayMention(word string) bool {
	switch {
	case !v.IsContainer():
		return strings.HasPrefix(v.text, word)
	case v.text != "":
		return startsString(v.text, word)
	}
	for i := range v.node.items {
		if v.node.items[i].MayMention(word) {
			return true
		}
	}
	for i := range v.node.members {
		if v.node.members[i].Value.MayMention(word) {
			return true
		}
	}
	return false
}

func startsString(jsonText, word string) bool {
	for {
		before, after, found := strings.Cut(jsonText, word)
		if !found || strings.HasSuffix(before, `"`) {
			return found
		}
		jsonText = after
	}
}
