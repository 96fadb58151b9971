// Package diff renders the same XRs under two versions of a project, and says what would happen to their resources.
package diff

import (
	"context"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Kind is what a change does.
type Kind string

// The kinds.
const (
	Breaking Kind = "breaking" // an XR that rendered is refused, loses a field, or fails
	Delete   Kind = "delete"
	Replace  Kind = "replace" // the same template gives another object, or changes a field that cannot change
	Create   Kind = "create"
	Update   Kind = "update"
)

// Kinds lists the kinds, the gravest first.
var Kinds = []Kind{Breaking, Delete, Replace, Create, Update}

// Change is one thing that the new version does differently for one XR.
type Change struct {
	XR, Composition string
	Resource        string // "" for the XR itself
	ResourceKind    string
	Kind            Kind
	Path            document.Path
	Before, After   document.Value
	Place           workspace.Place // of the cause; in the old version for what has gone
	Remark          string          // what the other fields do not tell
	RenamedTo       string          // a new resource that is much like this deleted one

	ownName string // of the resource, without those of the nested XRs above it
}

// Report is the outcome of a comparison.
type Report struct {
	Changes  []Change
	Compared int // XRs
	// Notes tell of what could not be compared.
	Notes []workspace.Located
	// MissingFunctions counts the XRs that were not rendered, by the function that they lack.
	MissingFunctions map[string]int
	// HasUnseenChange says that a Composition or an XRD has changed whose XRs could not be rendered, because a
	// function or its templates are missing.
	HasUnseenChange bool
}

// Differ compares two versions.
type Differ struct {
	Service  *service.Service
	Progress workspace.Progress
	Old, New Version
	XRs      []workspace.Document // beside the examples
	Explore  *explore.Options     // nil for no derived XRs
}

// Compare renders each XR under both versions.
func (d *Differ) Compare(ctx context.Context) *Report {
	report := &Report{MissingFunctions: map[string]int{}}
	for _, broken := range d.Old.SyntaxErrors() {
		report.notef(broken.Place, "the old version of this file is left out: %s", broken.Message)
	}
	cases := slices.Concat(d.exampleCases(), d.givenCases(report), d.exploredCases(report))
	outcomes := workspace.Map(d.Progress, "comparing", cases, func(c comparison) outcome { return d.compare(ctx, c) })

	listed := map[string]bool{}
	for _, o := range outcomes {
		for _, change := range o.changes {
			key := fmt.Sprint(change.XR, change.Composition, change.Resource, change.Kind, change.Path, change.Before, change.After, change.Remark)
			if !listed[key] {
				listed[key] = true
				report.Changes = append(report.Changes, change)
			}
		}
		for _, note := range o.notes {
			report.notef(note.Place, "%s", note.Message)
		}
		for _, name := range o.missingFunctions {
			report.MissingFunctions[name]++
		}
		report.HasUnseenChange = report.HasUnseenChange || o.hasUnseenChange
		if o.compared {
			report.Compared++
		}
	}
	d.noteUnreached(report, outcomes)
	slices.SortStableFunc(report.Changes, func(a, b Change) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	return report
}

// notef keeps one note for each place.
func (r *Report) notef(place workspace.Place, format string, args ...any) {
	if !slices.ContainsFunc(r.Notes, func(note workspace.Located) bool { return note.Place == place }) {
		r.Notes = append(r.Notes, workspace.Located{Diagnostic: fault.Note("", "", format, args...), Place: place})
	}
}

// noteUnreached names the Compositions that have changed or gone and that no XR uses, since their change is unseen.
func (d *Differ) noteUnreached(report *Report, outcomes []outcome) {
	type position struct {
		file    *workspace.File
		nth     int
		pointer string
	}
	reached := map[position]bool{}
	for _, o := range outcomes {
		for _, old := range o.reached {
			reached[position{old.File, old.Nth, old.Pointer}] = true
		}
	}
	for _, old := range d.Old.Compositions {
		if reached[position{old.File, old.Nth, old.Pointer}] {
			continue
		}
		before := d.Old.PairWith(workspace.Document{}, old, old.File.Location)
		after, err := d.successor(old)
		if err != nil {
			report.notef(old.Locate(""), "Composition %q is gone, and no XR uses it; --explore or --xrs would show what that breaks", object.Name(old.Value))
		} else if hasChanged(before, after) {
			report.notef(old.Locate(""), "Composition %q or its XRD has changed, and no XR uses it; --explore or --xrs would compare it", object.Name(old.Value))
		}
	}
}

func hasChanged(before, after project.Pairing) bool {
	same := func(a, b workspace.Document) bool { return document.Equal(a.Value, b.Value) }
	return !same(before.Composition, after.Composition) || !same(before.Definition, after.Definition) ||
		!slices.EqualFunc(before.Compositions, after.Compositions, same)
}
