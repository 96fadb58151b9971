package engine

import "github.com/patchbay-dev/patchbay/internal/fault"

// searches are those of the step that is running: its `where`, or a SearchReplace. Below a `where` one search is
// made many times, and it has done its job if it finds something once.
type searches struct {
	found  map[searchID]bool
	misses []miss
}

// searchID is known by its step's pointer, and its field as for warn.
type searchID struct {
	step, field string
}

type miss struct {
	searchID
	warning string
}

func (e *execution) noteSearch(field string, found bool, warning string) {
	s := searchID{step: e.entry.Step.Pointer, field: field}
	foundBefore, isKnown := e.searches.found[s]
	if e.searches.found == nil {
		e.searches.found = map[searchID]bool{}
	}
	e.searches.found[s] = found || foundBefore
	if !found && !isKnown {
		e.searches.misses = append(e.searches.misses, miss{searchID: s, warning: warning})
	}
}

// warnOfNoMatch ends the searches of a step.
func (r *Run) warnOfNoMatch() {
	for _, m := range r.searches.misses {
		if !r.searches.found[m.searchID] {
			r.report(fault.Warning(fault.NoMatch, m.step, "%s", m.warning), m.field)
		}
	}
	r.searches = searches{}
}
