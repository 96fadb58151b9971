// Package spelling finds the word that someone meant to type.
package spelling

import (
	"iter"
	"strings"
)

// Comparing two names costs the product of their lengths, so both that and the number of comparisons are bounded.
const (
	longestName     = 128
	mostComparisons = 1000
)

// Closest returns the known name nearest to a name that is certainly wrong, if one is near enough to suggest.
func Closest(wrong string, known iter.Seq[string]) (string, bool) {
	if len(wrong) > longestName {
		return "", false
	}
	wrong = strings.ToLower(wrong)
	best := ""
	bestDistance := max(len(wrong)/3, 1) + 1 // a third of the letters may differ
	compared := 0
	for name := range known {
		if gap := len(name) - len(wrong); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		compared++
		if compared > mostComparisons {
			break
		}
		if d := distance(wrong, strings.ToLower(name)); d < bestDistance {
			best = name
			bestDistance = d
		}
	}
	return best, best != ""
}

// Hint is Closest as the end of a message: `; did you mean "x"?`, or nothing.
func Hint(wrong string, known iter.Seq[string]) string {
	if name, ok := Closest(wrong, known); ok {
		return `; did you mean "` + name + `"?`
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours between a and b.
func distance(a, b string) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range len(a) {
		current[0] = i + 1
		for j := range len(b) {
			substitution := previous[j]
			if a[i] != b[j] {
				substitution++
			}
			current[j+1] = min(substitution, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
