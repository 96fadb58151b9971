package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// outcome is what one comparison gave.
type outcome struct {
	changes                   []Change
	notes                     []workspace.Located
	missingFunctions          []string
	compared, hasUnseenChange bool
	reached                   []workspace.Document // the old Compositions that ran
}

// renderings are the two renders of one XR.
type renderings struct {
	name     string
	old, new *project.Rendering
	// These are set if either version did not render its nested XRs: the reason, and any functions that are missing.
	notNested       *workspace.Located
	nestedFunctions []string
}

// render renders an XR under both versions. Working out what a cluster would store and refuse takes most of a render's
// time. So it is done only for the new version if checked is set, for the old one if the new has errors that may not
// be new, and where there are nested XRs.
func (d *Differ) render(ctx context.Context, c comparison, checked bool) renderings {
	one := func(pairing project.Pairing, err error, checked bool) *project.Rendering {
		if err != nil {
			return &project.Rendering{Pairing: pairing, Err: err}
		}
		return pairing.Render(ctx, d.Service.Render, service.Options{SkipObjects: !checked && len(pairing.Compositions) == 0})
	}
	r := renderings{name: c.name, new: one(c.new, c.newErr, checked)}
	r.old = one(c.old, c.oldErr, checked && len(r.new.Errors()) > 0)
	r.notNested = cmp.Or(r.new.NotNested, r.old.NotNested)
	r.nestedFunctions = distinct(r.old.NestedFunctions, r.new.NestedFunctions)
	// The resources of nested XRs would look deleted or new, if only one side had them.
	if r.old.NotNested != nil && r.new.NotNested == nil {
		r.new = one(c.new.WithoutNested(), c.newErr, checked)
	} else if r.new.NotNested != nil && r.old.NotNested == nil {
		r.old = one(c.old.WithoutNested(), c.oldErr, checked)
	}
	return r
}

func distinct(before, after []string) []string {
	names := slices.Concat(before, after)
	slices.Sort(names)
	return slices.Compact(names)
}

func (d *Differ) compare(ctx context.Context, c comparison) outcome {
	r := d.render(ctx, c, true)
	o, failed := r.failedOutcome(c)
	if !failed {
		o = d.compareRendered(ctx, c, r)
	}
	o.reached = r.old.CompositionsRun()
	if r.notNested != nil {
		o.reached = append(o.reached, c.old.Compositions...) // a note has said why they did not run
	}
	return o
}

// failedOutcome is the outcome where there are no resources to compare: the new version did not render, or a function
// could not be called.
func (r renderings) failedOutcome(c comparison) (o outcome, failed bool) {
	missing := distinct(r.old.MissingFunctions(), r.new.MissingFunctions())
	switch {
	case len(missing) > 0:
		return outcome{missingFunctions: missing, hasUnseenChange: hasChanged(c.old, c.new)}, true
	case r.new.IsUnanswered():
		return unanswered(c, r.new), true
	case r.old.IsUnanswered():
		return unanswered(c, r.old), true
	case r.new.Err == nil:
		return outcome{}, false
	case r.old.Err != nil:
		failure := r.firstFailure(c)
		o.notef(failure.Place, "%s renders under neither version: %s", c.name, failure.Text(true))
		o.hasUnseenChange = r.new.CannotRun() && hasChanged(c.old, c.new)
		return o, true
	case c.newErr != nil:
		failure := r.firstFailure(c)
		breaking := r.change(Change{Kind: Breaking, Place: failure.Place, Remark: failure.Message})
		return outcome{compared: true, changes: []Change{breaking}}, true
	default:
		return outcome{compared: true, changes: r.breakages()}, true
	}
}

// firstFailure says why the new version did not render. It may have no Composition for the XR at all.
func (r renderings) firstFailure(c comparison) workspace.Located {
	if c.newErr == nil {
		return r.new.Errors()[0]
	}
	place := cmp.Or(r.old.Composition.Locate(""), r.new.Subject.Locate(""))
	return workspace.Located{Diagnostic: fault.Note("", "", "%v", c.newErr), Place: place}
}

// compareRendered is the outcome where the new version rendered.
func (d *Differ) compareRendered(ctx context.Context, c comparison, r renderings) outcome {
	changed := hasChanged(c.old, c.new)
	o := outcome{
		compared:         true,
		changes:          slices.Concat(d.removalOfXRD(r), r.breakages(), r.resourceChanges(), r.statusChanges()),
		missingFunctions: r.nestedFunctions,
		hasUnseenChange:  len(r.nestedFunctions) > 0 && changed,
	}
	isReported := func(change Change) bool { return change.Kind == Breaking && change.Place == r.notNested.Place }
	if r.notNested != nil && !slices.ContainsFunc(o.changes, isReported) {
		o.notes = append(o.notes, *r.notNested)
	}
	if place, found := d.New.MissingTemplates(c.new.Composition); found {
		o.notef(place, "both versions take these templates from the same --template-dir, so a change to them is not seen")
	}
	if !changed || !r.old.ReadsObserved() && !r.new.ReadsObserved() {
		return o
	}

	if later, rendered := d.renderLater(ctx, c, r); rendered {
		o.addNewChanges(later.resourceChanges())
		r = later
	}
	for _, resource := range r.waitingInBoth() {
		o.notef(r.new.CauseOf(resource, nil).Place,
			"resource %q waits for what only a cluster has, so its fields are not compared; --xrs can give an XR with its status", resource.Title)
	}
	return o
}

// removalOfXRD finds an XRD that only the old version has. The XR still renders here, but no cluster would keep it.
func (d *Differ) removalOfXRD(r renderings) []Change {
	xrd := r.old.Definition
	if r.old.Err != nil || !xrd.Exists() || d.New.XRDFor(project.DefinedKind(xrd.Value), d.New.root).Exists() {
		return nil
	}
	return []Change{r.change(Change{Kind: Breaking, Place: xrd.Locate(""), Remark: "its XRD is gone, and a cluster deletes the XRs with it"})}
}

// unanswered is the outcome when a function gave no reply. That is no verdict on either version.
func unanswered(c comparison, side *project.Rendering) outcome {
	o := outcome{hasUnseenChange: hasChanged(c.old, c.new)}
	failure := side.Errors()[0]
	o.notef(failure.Place, "%s is not compared: %s", c.name, failure.Text(true))
	return o
}

func (o *outcome) notef(place workspace.Place, format string, args ...any) {
	o.notes = append(o.notes, workspace.Located{Diagnostic: fault.Note("", "", format, args...), Place: place})
}

// change fills in whose change it is.
func (r renderings) change(c Change) Change {
	c.XR = r.name
	c.Composition = cmp.Or(object.Name(r.old.Composition.Value), object.Name(r.new.Composition.Value))
	return c
}

// breakages returns the errors of the new render that the old one did not have.
func (r renderings) breakages() []Change {
	if r.old.Err != nil {
		return nil
	}
	key := func(failure workspace.Located) string { return string(failure.Code) + failure.Message }
	known := map[string]bool{}
	for _, failure := range r.old.Errors() {
		known[key(failure)] = true
	}
	var changes []Change
	for _, failure := range r.new.Errors() {
		if known[key(failure)] {
			continue
		}
		change := Change{Kind: Breaking, Place: failure.Place, Remark: failure.Text(true)}
		if doc, pointer := r.new.Origins.Split(failure.Pointer); isSubject(failure.Pointer) {
			tokens, _ := document.SplitPointer(pointer)
			change.Path = doc.PathOf(tokens)
			change.Before = doc.At(change.Path)
			change.Place = cmp.Or(r.changeInXRD(change.Path), change.Place)
		}
		changes = append(changes, r.change(change))
	}
	return changes
}

func isSubject(pointer string) bool {
	field, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	return field == "composite" || field == "claim"
}

func (r renderings) statusChanges() []Change {
	if r.old.Err != nil {
		return nil
	}
	wrap := func(status document.Value) document.Value { return document.NewObject().With("status", status) }
	var changes []Change
	for _, c := range leafChanges(wrap(r.old.Status()), wrap(r.new.Status())) {
		side := r.new
		if !c.After.Exists() {
			side = r.old
		}
		changes = append(changes, r.change(Change{Kind: Update, Path: c.Path, Before: c.Before, After: c.After, Place: side.CauseOfStatus(c.Path).Place}))
	}
	return changes
}
