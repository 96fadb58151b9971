package yaml

// byteSet is a table of bytes, for the loops that see every byte of a text.
type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

func complement(set byteSet) byteSet {
	for i := range set {
		set[i] = !set[i]
	}
	return set
}

// index returns the offset of the first byte of s that is in the set, or len(s).
func (set *byteSet) index(s string) int {
	for i := range len(s) {
		if set[s[i]] {
			return i
		}
	}
	return len(s)
}
