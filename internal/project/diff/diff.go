// Package diff renders the same XRs under two versions of a project, and says what would happen to their resources.
// A change that it could not compare is one of its findings.
package diff

import (
	"context"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Kind is what a change does.
type Kind string

// The kinds.
const (
	Unchecked Kind = "unchecked" // it could not be rendered or compared, and so may do anything
	Breaking  Kind = "breaking"  // an XR that worked is refused, fails, or loses something that its users rely on
	Delete    Kind = "delete"
	Replace   Kind = "replace" // the same template gives another object, or changes a field that cannot change
	Create    Kind = "create"
	Update    Kind = "update"
)

// Kinds lists the kinds, the gravest first.
var Kinds = []Kind{Unchecked, Breaking, Delete, Replace, Create, Update}

// Change is one thing that the new version does differently for one XR, or that could not be compared.
type Change struct {
	XR, Composition string
	Derived         document.Value // the XR, if it is no example
	Resource        string         // "" for the XR itself
	ResourceKind    string
	Kind            Kind
	Path            document.Path
	Field           string          // the path as it is printed, with selectors
	Before, After   document.Value  // with their secrets marked
	Place           workspace.Place // of the cause; in the old version for what has gone
	Remark          string          // what the other fields do not tell
	RenamedTo       string          // a new resource that is much like this deleted one

	ownName string // of the resource, without those of the nested XRs above it
	subject string // what changes, if that is neither a resource nor the XR
}

func (c Change) isBreaking() bool { return c.Kind == Breaking }

// Report is the outcome of a comparison.
type Report struct {
	Changes  []Change
	Compared int // XRs
	// Notes tell of XRs that were left out.
	Notes []workspace.Located
	// MissingFunctions counts the XRs that were not rendered, by the function that they lack.
	MissingFunctions map[string]int

	listed map[string]bool
	noted  map[workspace.Place]bool
}

// Differ compares two versions.
type Differ struct {
	Config   service.Config // a folder of templates in either version stands for its counterpart in the other too
	Progress workspace.Progress
	Old, New *Version
	XRs      []workspace.Document // beside the examples
	Explore  explore.Options
	// ExploreAll derives XRs for each Composition that the change touches, and not only where the others miss something.
	ExploreAll bool
}

// Compare renders each XR under both versions.
func (d *Differ) Compare(ctx context.Context) *Report {
	config := d.Config
	d.Old.connect(config, d.New)
	config.SchemasOf = d.Old.service // most are the same in both
	d.New.connect(config, d.Old)
	report := &Report{MissingFunctions: map[string]int{}, listed: map[string]bool{}, noted: map[workspace.Place]bool{}}
	for _, broken := range d.Old.SyntaxErrors() {
		report.add(Change{Kind: Unchecked, subject: "the old version of this file", Place: broken.Place, Remark: broken.Message})
	}
	report.add(d.unrenderedChanges()...)
	report.add(d.kustomizationChanges()...)
	xrds := d.successorsOfXRDs()
	report.add(d.definitionChanges(xrds)...)

	edits := d.edits()
	cases := slices.Concat(d.exampleCases(), d.givenCases(report), d.testCases())
	report.addOutcomes(workspace.Map(d.Progress, "comparing", cases, func(c comparison) outcome { return d.compare(ctx, c) }), edits)
	for _, derive := range []func(*edit) []explore.XR{d.deriveIfAsked, d.deriveIfNeeded, d.deriveWithStatus} {
		report.addOutcomes(d.compareDerived(ctx, edits, derive), edits)
	}
	report.addOutcomes(report.newHarm(d.compareDerived(ctx, edits, d.deriveChoices)), edits)
	report.add(slices.Concat(workspace.Map(nil, "", edits, d.verdictOn)...)...)
	for i, old := range d.Old.XRDs {
		report.addConstraints(old, xrds[i])
	}
	report.dropRepeatedNotes()
	slices.SortStableFunc(report.Changes, func(a, b Change) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	return report
}

// addOutcomes also tells each edit of those that bear on it.
func (r *Report) addOutcomes(outcomes []outcome, edits []*edit) {
	byComposition := map[project.ID][]*edit{}
	for _, e := range edits {
		for _, composition := range []workspace.Document{e.old.Composition, e.new.Composition} {
			if composition.Exists() {
				byComposition[project.IDOf(composition)] = append(byComposition[project.IDOf(composition)], e)
			}
		}
	}
	for _, o := range outcomes {
		isConcerned := o.isEdited
		for i, composition := range o.compositions {
			for _, e := range byComposition[project.IDOf(composition)] {
				e.note(o, i == 0)
				isConcerned = isConcerned || e.isChanged
			}
		}
		if !isConcerned {
			o.notes = nil
			o.missingFunctions = nil
		}
		r.addOutcome(o)
	}
}

func (r *Report) addOutcome(o outcome) {
	r.add(o.changes...)
	for _, note := range o.notes {
		r.notef(note.Place, "%s", note.Message)
	}
	for _, name := range o.missingFunctions {
		r.MissingFunctions[name]++
	}
	if o.compared {
		r.Compared++
	}
}

// add takes each change once. A value is secret if either version has it so.
func (r *Report) add(changes ...Change) {
	for _, c := range changes {
		if c.Field == "" {
			c.Field = c.Path.String()
		}
		c.Before, c.After = secret.Like(c.Before, c.After), secret.Like(c.After, c.Before)
		key := fmt.Sprint(c.XR, c.Composition, c.Resource, c.subject, c.Kind, c.Field, exactly(c.Before), exactly(c.After), c.Remark)
		if c.Kind == Unchecked {
			key += c.Place.String()
		}
		if !r.listed[key] {
			r.listed[key] = true
			r.Changes = append(r.Changes, c)
		}
	}
}

// notef keeps one note for each place.
func (r *Report) notef(place workspace.Place, format string, args ...any) {
	if !r.noted[place] {
		r.noted[place] = true
		r.Notes = append(r.Notes, workspace.Located{Diagnostic: fault.Note("", "", format, args...), Place: place})
	}
}

// dropRepeatedNotes drops the notes that say why a change is unchecked, since that says so itself.
func (r *Report) dropRepeatedNotes() {
	said := map[workspace.Place]bool{}
	for _, change := range r.Changes {
		said[change.Place] = said[change.Place] || change.Kind == Unchecked
	}
	r.Notes = slices.DeleteFunc(r.Notes, func(note workspace.Located) bool { return said[note.Place] })
}
