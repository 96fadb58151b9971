package patch

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Misses decides which no_match warnings stand when one program runs on many documents. A step that finds
// something in any of them did its job, so its warning is held back until all have been seen. The zero value is ready.
type Misses struct {
	warnings fault.Diagnostics
	runs     int
	idleRuns map[string]int // by a step's pointer: the runs in which it matched nothing, or was skipped
}

// Add notes the run on one document. It returns the diagnostics other than no_match.
func (m *Misses) Add(entries []trace.Entry, diagnostics []fault.Diagnostic) (others []fault.Diagnostic) {
	idle := map[string]bool{}
	for i := range entries {
		// A step of a patch set may have many entries, and is idle only if it is in them all.
		pointer := entries[i].Step.Pointer
		wasIdle, seen := idle[pointer]
		idle[pointer] = entries[i].Status != trace.Applied && (wasIdle || !seen)
	}
	for _, d := range diagnostics {
		if d.Code == fault.NoMatch {
			idle[d.Pointer] = true
			m.warnings.Add(d)
		} else {
			others = append(others, d)
		}
	}

	if m.idleRuns == nil {
		m.idleRuns = map[string]int{}
	}
	m.runs++
	for pointer, isIdle := range idle {
		if isIdle {
			m.idleRuns[pointer]++
		}
	}
	return others
}

// Warnings returns the no_match warnings of the steps that matched in no document. If a step got further in one
// document than in another, only the search at which it got furthest has found nothing everywhere.
func (m *Misses) Warnings() []fault.Diagnostic {
	furthest := map[string]int{}
	for _, warning := range m.warnings.All() {
		furthest[warning.Pointer] = max(furthest[warning.Pointer], stageOf(warning))
	}
	var standing []fault.Diagnostic
	for _, warning := range m.warnings.All() {
		if m.idleRuns[warning.Pointer] == m.runs && stageOf(warning) == furthest[warning.Pointer] {
			standing = append(standing, warning)
		}
	}
	return standing
}

// stages are the fields of a step that search, in the order in which they run. The last is the step itself.
var stages = []string{"/within", "/where", ""}

func stageOf(warning fault.Diagnostic) int {
	return slices.Index(stages, strings.TrimPrefix(warning.Find(fault.RelationField), warning.Pointer))
}
