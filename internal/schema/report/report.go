// Package report holds what a check against any sort of schema finds, and the words for it.
package report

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
	Inside  int    // how many levels Path goes on inside the value that Detail is about
}

// Report is what a check found, at most fault.MaxFaults of each sort.
type Report struct {
	Violations    []Violation     // by path
	UnknownFields []document.Path // what a cluster would drop, in the document's order
}

// Of returns a report of the first violations by path. Libraries find them in map order.
func Of(violations []Violation) Report {
	slices.SortFunc(violations, compare)
	violations = slices.CompactFunc(violations, func(a, b Violation) bool { return compare(a, b) == 0 })
	return Report{Violations: violations[:min(len(violations), fault.MaxFaults)]}
}

// Mismatch reports a document of another kind or version than the schema describes.
func Mismatch(key string, expected []string) Report {
	message := "must be " + strings.Join(expected, " or ") + " to match the schema"
	return Report{Violations: []Violation{{Path: document.Keys(key), Message: message}}}
}

func compare(a, b Violation) int {
	return cmp.Or(ComparePaths(a.Path, b.Path), strings.Compare(a.Message, b.Message), strings.Compare(a.Detail, b.Detail))
}

// ComparePaths gives the order of a report.
func ComparePaths(a, b document.Path) int {
	return slices.CompareFunc(a, b, func(a, b document.Segment) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), strings.Compare(a.Key, b.Key))
	})
}
