package patch

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Tally is what the runs of one job have found. A step or a selector that finds something in any document has done
// its work, so it is only known at the end what found nothing. The zero value is ready.
type Tally struct {
	documents int
	selected  []bool // by selector
	misses    fault.Diagnostics
	found     map[engine.Search]bool

	plain      int    // selected documents that are not encrypted
	passedOver string // the pointer of the first encrypted document that was to be changed
}

// Add takes in the tally of a later part of the job.
func (t *Tally) Add(other *Tally) {
	t.addSelection(other.documents, other.selected)
	for _, miss := range other.misses.All() {
		t.misses.Add(miss)
	}
	t.addFound(other.found)
	t.plain += other.plain
	t.passedOver = cmp.Or(t.passedOver, other.passedOver)
}

// HasPassedOver reports whether an encrypted document has been left as it was.
func (t *Tally) HasPassedOver() bool { return t.passedOver != "" }

func (t *Tally) addSelection(documents int, selected []bool) {
	t.documents += documents
	for i, fits := range selected {
		if i == len(t.selected) {
			t.selected = append(t.selected, false)
		}
		t.selected[i] = t.selected[i] || fits
	}
}

func (t *Tally) addFound(found map[engine.Search]bool) {
	if t.found == nil {
		t.found = found
		return
	}
	maps.Copy(t.found, found)
}

// Conclude ends a job. It warns of each selector and step that has found nothing in any document. It fails if
// all that there was to change is encrypted.
func (p *Patch) Conclude(t *Tally) ([]fault.Diagnostic, error) {
	if t.HasPassedOver() && t.plain == 0 {
		return nil, Unchangeable(t.passedOver)
	}
	var warnings []fault.Diagnostic
	if t.documents == 0 && len(p.Selectors) == 0 && p.Program.Len() > 0 {
		warnings = append(warnings, fault.Warning(fault.NoMatch, "", "there is no document to patch, only comments or nothing"))
	}
	// A Spec lists all that it is for, and a caller brings only some of it.
	isServed := p.IsSpec && slices.Contains(t.selected, true)
	for i, fits := range t.selected {
		if !fits && !isServed {
			warnings = append(warnings, fault.Warning(fault.NoMatch, p.SelectPointer+"/"+strconv.Itoa(i), "this selector fits no document"))
		}
	}
	for _, miss := range t.misses.All() {
		if !t.found[engine.SearchOf(miss)] {
			warnings = append(warnings, miss)
		}
	}
	return warnings, nil
}
