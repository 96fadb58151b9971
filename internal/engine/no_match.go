package engine

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// searches records what the running step has looked for: with `where`, as a SearchReplace, or for the string of an
// assignment. Below a `where` one search is made many times, and it warns only if it never finds anything.
type searches struct {
	found  map[Search]bool
	misses []miss

	everFound map[Search]bool // by any step of the run
}

// Search names a search by the pointer of its step, and by the field of that step that asks for it, if one does.
type Search struct {
	step, field string
}

// SearchOf returns the search that a no_match warning is about.
func SearchOf(warning fault.Diagnostic) Search {
	return Search{step: warning.Pointer, field: strings.TrimPrefix(warning.Find(fault.RelationField), warning.Pointer)}
}

// Found returns the searches that have found something, in any program of the run.
func (r *Run) Found() map[Search]bool { return r.searches.everFound }

type miss struct {
	Search
	warning string
}

func (e *execution) noteSearch(field string, found bool, warning string) {
	s := Search{step: e.entry.Step.Pointer, field: field}
	foundBefore, isKnown := e.searches.found[s]
	if e.searches.found == nil {
		e.searches.found = map[Search]bool{}
	}
	e.searches.found[s] = found || foundBefore
	if found && !foundBefore {
		if e.searches.everFound == nil {
			e.searches.everFound = map[Search]bool{}
		}
		e.searches.everFound[s] = true
	}
	if !found && !isKnown {
		e.searches.misses = append(e.searches.misses, miss{Search: s, warning: warning})
	}
}

// warnOfNoMatch warns of each search of the last step that found nothing, and clears the record for the next step.
func (r *Run) warnOfNoMatch() {
	for _, m := range r.searches.misses {
		if !r.searches.found[m.Search] {
			r.report(fault.Warning(fault.NoMatch, m.step, "%s", m.warning), m.field)
		}
	}
	r.searches = searches{everFound: r.searches.everFound}
}
