package transform

import "github.com/patchbay-dev/patchbay/internal/document"

// Pairs returns the pairs of a map transform, and Absent for any other.
func (t Transform) Pairs() document.Value {
	l, _ := t.Function.(lookup)
	return l.pairs
}

// Format returns the format of a string transform of type Format, and nil for any other.
func (t Transform) Format() *Format {
	f, _ := t.Function.(formatting)
	return f.format
}

// Separator returns the separator of a string transform of type Join, and "" for any other.
func (t Transform) Separator() string {
	if join, isJoin := t.Function.(*joinSettings); isJoin {
		return join.Separator
	}
	return ""
}

// Verbs returns the verbs that print the nth value.
func (f *Format) Verbs(nth int) string { return string(f.verbs[nth]) }
