package document

import (
	"hash/maphash"
	"slices"
)

// Equal reports whether two values mean the same: numbers compare by value, key order does not count, and a custom tag does.
func Equal(a, b Value) bool { return equal(a, b, false) }

// EqualInText is Equal for values whose spelling matters: 3.10 is not 3.1, nor yes true.
func EqualInText(a, b Value) bool { return equal(a, b, true) }

func equal(a, b Value, bySpelling bool) bool {
	switch {
	case Identical(a, b):
		return true
	case a.Tag() != b.Tag():
		return false
	case !a.IsContainer() && bySpelling && a.Spelling() != b.Spelling():
		return false
	case a.IsNumber() && b.IsNumber():
		return parseDecimal(a.text) == parseDecimal(b.text)
	case !a.IsContainer():
		return a.kind == b.kind && a.text == b.text
	case a.kind != b.kind || a.Count() != b.Count() || a.Len() != b.Len():
		return false
	}
	for i, item := range a.node.items {
		if !equal(item, b.node.items[i], bySpelling) {
			return false
		}
	}
	for i, m := range a.node.members {
		if m.Value.Exists() && !equal(m.Value, b.getNear(i, m.Key), bySpelling) {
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
	return v.node.get(key)
}

// Identical is the quick half of EqualInText: it is true when a and b are the same value or the same text,
// and never looks inside a container.
func Identical(a, b Value) bool {
	if a.kind != b.kind || a.text != b.text {
		return false
	}
	return a.node == b.node || spellSameText(a, b)
}

func spellSameText(a, b Value) bool {
	if a.IsContainer() {
		return a.text != ""
	}
	return a.Tag() == b.Tag() && a.Spelling() == b.Spelling()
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
