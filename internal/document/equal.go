package document

import (
	"hash/maphash"
	"slices"
)

// Equal reports whether two values mean the same: numbers compare by value, and key order does not count.
func Equal(a, b Value) bool {
	switch {
	case Identical(a, b):
		return true
	case a.IsNumber() && b.IsNumber():
		return parseDecimal(a.text) == parseDecimal(b.text)
	case a.kind != b.kind || !a.IsContainer() || a.Count() != b.Count() || a.Len() != b.Len():
		return false
	case a.kind == Array:
		return slices.EqualFunc(a.Items(), b.Items(), Equal)
	}
	for i, m := range a.node.members {
		if m.Value.Exists() && !Equal(m.Value, b.getNear(i, m.Key)) {
			return false
		}
	}
	return true
}

// getNear is Get for a key that is likely at position i, as it is in an edited copy of an object.
// A hit saves building the index of a wide one.
func (v Value) getNear(i int, key string) Value {
	if members := v.open().members; i < len(members) && members[i].Key == key && members[i].Value.Exists() {
		return members[i].Value
	}
	return v.Get(key)
}

// Identical is the quick half of Equal: it is true when a and b are the same value or the same text,
// and never looks inside a container.
func Identical(a, b Value) bool {
	if a.kind != b.kind {
		return false
	}
	return a.text == b.text && (a.text != "" || a.node == b.node)
}

// Set tells in constant time whether it holds a value that is Equal to another.
type Set struct {
	seed   maphash.Seed
	byHash map[uint64][]Value
}

// NewSet returns a set of the values.
func NewSet(values []Value) Set {
	s := Set{seed: maphash.MakeSeed(), byHash: make(map[uint64][]Value, len(values))}
	for _, v := range values {
		if sum := v.Hash(s.seed); !s.holds(sum, v) {
			s.byHash[sum] = append(s.byHash[sum], v)
		}
	}
	return s
}

// Has reports whether the set holds a value Equal to v.
func (s Set) Has(v Value) bool { return s.holds(v.Hash(s.seed), v) }

func (s Set) holds(sum uint64, v Value) bool {
	return slices.ContainsFunc(s.byHash[sum], func(held Value) bool { return Equal(held, v) })
}

// Hash is the same for values that are Equal.
func (v Value) Hash(seed maphash.Seed) uint64 {
	sum := uint64(v.kind)
	switch v.kind {
	case Integer, Float:
		return maphash.Comparable(seed, parseDecimal(v.text))
	case Array:
		for _, item := range v.Items() {
			sum = maphash.Comparable(seed, [2]uint64{sum, item.Hash(seed)})
		}
	case Object:
		for key, value := range v.Members() {
			sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), value.Hash(seed)})
		}
	default:
		sum += maphash.String(seed, v.text)
	}
	return sum
}
