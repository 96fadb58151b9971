package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Violation is one way in which a document breaks its schema.
type Violation struct {
	Path    document.Path
	Message string // reads on from the path, and quotes no document value
	Detail  string // may quote the document
}

// Report is what a check found, at most fault.MaxFaults of each sort.
type Report struct {
	Violations    []Violation     // by path
	UnknownFields []document.Path // what a cluster would drop, in the document's order
}

func mismatch(key, expected string) Report {
	return Report{Violations: []Violation{{Path: document.Keys(key), Message: "must be " + expected + " to match the schema"}}}
}

// ordered sorts violations, which the libraries find in map order, and keeps the first of them.
func ordered(violations []Violation) []Violation {
	slices.SortFunc(violations, compareViolations)
	violations = slices.CompactFunc(violations, func(a, b Violation) bool { return compareViolations(a, b) == 0 })
	return violations[:min(len(violations), fault.MaxFaults)]
}

func compareViolations(a, b Violation) int {
	byPath := slices.CompareFunc(a.Path, b.Path, func(a, b document.Segment) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), strings.Compare(a.Key, b.Key))
	})
	return cmp.Or(byPath, strings.Compare(a.Message, b.Message), strings.Compare(a.Detail, b.Detail))
}
