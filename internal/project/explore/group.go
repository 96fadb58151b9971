package explore

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// An XR takes time in step with its XRD, so one for each edit would take the square of that. Past this many edits of
// a sort, several share an XR.
const mostGroups = 64

// grouped deals out the edits. One that may turn a branch off shares no XR with one of a value that the branch may use.
func grouped(edits []edit) [][]edit {
	if len(edits) <= 2*mostGroups {
		return slices.Collect(slices.Chunk(edits, 1))
	}
	var switches, values []edit
	for _, one := range edits {
		if len(one.field.children) > 0 || one.field.isChoice() {
			switches = append(switches, one)
		} else {
			values = append(values, one)
		}
	}
	return slices.Concat(dealt(switches), dealt(values))
}

// dealt takes edits in the order of their fields, and puts none beside one of its own field or of a field above it.
func dealt(edits []edit) [][]edit {
	groups := make([][]edit, min(len(edits), mostGroups))
	for i, one := range edits {
		fits := func(group []edit) bool {
			return len(group) == 0 || !one.field.path.HasPrefix(group[len(group)-1].field.path)
		}
		start := i % len(groups)
		if found := slices.IndexFunc(groups[start:], fits); found >= 0 {
			groups[start+found] = append(groups[start+found], one)
		} else if found := slices.IndexFunc(groups, fits); found >= 0 {
			groups[found] = append(groups[found], one)
		} else {
			groups = append(groups, []edit{one})
		}
	}
	return groups
}

func applyAll(xr document.Value, edits []edit) document.Value {
	draft := document.NewDraft(xr)
	for _, one := range edits {
		if one.value.Exists() {
			one.field.setIn(&draft, one.value)
		} else {
			draft.Remove(one.field.path)
		}
	}
	return draft.Value()
}

// halves returns the two plans that a group's edits can be told apart by. There are none for any other plan.
func (p plan) halves() []plan {
	if !p.isGroup || len(p.edits) < 2 {
		return nil
	}
	first, second := p, p
	first.edits = p.edits[:len(p.edits)/2]
	second.edits = p.edits[len(p.edits)/2:]
	return []plan{first, second}
}

// TryAll has some XRs tried. Where one fails that holds several edits, one edit may hide what the others do, so its
// halves are tried next, up to a bound. try says which of its XRs have failed.
func (e *Explorer) TryAll(xrs []XR, try func([]XR) []bool) {
	room := min(4*mostGroups, e.options.Most-len(xrs))
	for len(xrs) > 0 {
		var plans []plan
		for i, hasFailed := range try(xrs) {
			if hasFailed {
				plans = append(plans, xrs[i].plan.halves()...)
			}
		}
		xrs = e.build(plans, room)
		room -= len(xrs)
	}
}
