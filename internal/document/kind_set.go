package document

import "strings"

// KindSet is the kinds that a value may turn out to be.
type KindSet uint8

// AnyKind is every kind that a value which exists can have.
const AnyKind = ^KindSet(1 << Absent)

// KindsOf returns the set of the kinds.
func KindsOf(kinds ...Kind) (set KindSet) {
	for _, k := range kinds {
		set |= 1 << k
	}
	return set
}

// Has reports whether k is in the set.
func (s KindSet) Has(k Kind) bool { return s&(1<<k) != 0 }

// String names the kinds as a message would: "a string or an integer".
func (s KindSet) String() string {
	var names []string
	for k := Null; k <= Object; k++ {
		if s.Has(k) && (k != Integer || !s.Has(Float)) {
			names = append(names, k.String())
		}
	}
	return strings.Join(names, " or ")
}
