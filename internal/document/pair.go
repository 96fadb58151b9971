package document

import "iter"

// PairMembers yields each key that either of two objects has, with its value in both: first the keys of a, then
// those that only b has. Anything that is not an object counts as an empty one.
func PairMembers(a, b Value) iter.Seq2[string, [2]Value] {
	return func(yield func(string, [2]Value) bool) {
		a, b := asObject(a), asObject(b)
		shared := 0
		for i, m := range a.open().members {
			if !m.Value.Exists() {
				continue
			}
			other := b.getNear(i, m.Key)
			if other.Exists() {
				shared++
			}
			if !yield(m.Key, [2]Value{m.Value, other}) {
				return
			}
		}
		if shared == b.Len() {
			return
		}
		for i, m := range b.open().members {
			if m.Value.Exists() && !a.getNear(i, m.Key).Exists() && !yield(m.Key, [2]Value{{}, m.Value}) {
				return
			}
		}
	}
}

var noMembers = NewObject()

func asObject(v Value) Value {
	if v.kind != Object {
		return noMembers
	}
	return v
}
