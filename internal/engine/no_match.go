package engine

import "github.com/patchbay-dev/patchbay/internal/fault"

// searches records what the running step has looked for: with `where`, as a SearchReplace, or for the string of an
// assignment. Below a `where` one search is made many times, and it warns only if it never finds anything.
type searches struct {
	found  map[searchID]bool
	misses []miss
}

// searchID names a search by the pointer of its step, and by the field of that step that asks for it, if one does.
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

// warnOfNoMatch warns of each search of the last step that found nothing, and clears the record for the next step.
func (r *Run) warnOfNoMatch() {
	for _, m := range r.searches.misses {
		if !r.searches.found[m.searchID] {
			r.report(fault.Warning(fault.NoMatch, m.step, "%s", m.warning), m.field)
		}
	}
	r.searches = searches{}
}
