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
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// outcome is what one comparison gave.
type outcome struct {
	changes          []Change
	notes            []workspace.Located
	missingFunctions []string
	compared         bool
	fails            bool // only the new version does not render
	isEdited         bool // the XR itself differs
	unfolds          bool // later reconciles make resources or connection details
	// An obstacle is in the way of any XR of the Composition, and a failure only of this one.
	obstacle, failure *workspace.Located
	stop              *workspace.Located   // why the simulations ended early
	compositions      []workspace.Document // the XR's own, and then those of the nested XRs
}

// renderings are the two renders of one XR, or one reconcile of each.
type renderings struct {
	comparison
	old, new *project.Rendering
}

func (d *Differ) compare(ctx context.Context, c comparison) outcome {
	isSame := c.oldErr == nil && c.newErr == nil && document.Equal(c.old.Subject.Value, c.new.Subject.Value) && d.Old.inputsOf(c.old) == d.New.inputsOf(c.new)
	if isSame {
		return outcome{compared: true}
	}
	r := renderings{comparison: c, old: c.render(ctx, d.Old, c.old, c.oldErr), new: c.render(ctx, d.New, c.new, c.newErr)}
	compositions := r.new.CompositionsRun()
	if c.oldErr == nil {
		compositions = append(r.old.CompositionsRun(), compositions...)
	}
	notNested := cmp.Or(r.new.NotNested, r.old.NotNested)
	nestedFunctions := distinct(r.old.NestedFunctions, r.new.NestedFunctions)
	// The resources of nested XRs would look deleted or new, if only one side had them.
	if r.old.NotNested != nil && r.new.NotNested == nil {
		r.new = c.render(ctx, d.New, c.new.WithoutNested(), c.newErr)
	} else if r.new.NotNested != nil && r.old.NotNested == nil {
		r.old = c.render(ctx, d.Old, c.old.WithoutNested(), c.oldErr)
	}

	o := d.outcomeOf(r)
	o.compositions = compositions
	o.unfolds = unfolds(r.old) || unfolds(r.new)
	isReported := func(change Change) bool { return change.Kind == Breaking && change.Place == notNested.Place }
	o.fails = o.fails || notNested != nil && slices.ContainsFunc(o.changes, isReported)
	if notNested != nil && !o.fails {
		o.obstacle = cmp.Or(o.obstacle, notNested)
		o.missingFunctions = distinct(o.missingFunctions, nestedFunctions)
	}
	o.isEdited = !document.Equal(c.old.Subject.Value, c.new.Subject.Value)
	if reason := cmp.Or(o.obstacle, o.failure); reason != nil && o.isEdited {
		o.notes = append(o.notes, *reason)
	}
	return o
}

func (c comparison) render(ctx context.Context, v *Version, pairing project.Pairing, err error) *project.Rendering {
	if err != nil {
		return &project.Rendering{Pairing: pairing, Err: err}
	}
	options := project.Simulation()
	options.Simulate = !c.isBrief
	rendering := pairing.Render(ctx, v.service.Render, options)
	v.coverage.AddRendering(rendering)
	return rendering
}

func unfolds(r *project.Rendering) bool {
	isLate := func(l *life) bool { return l.awaited != "" }
	return r.Err != nil || r.Result.Composite.ConnectionDetails.Len() > 0 || slices.ContainsFunc(composedBy(r).all, isLate)
}

func distinct(before, after []string) []string {
	names := slices.Concat(before, after)
	slices.Sort(names)
	return slices.Compact(names)
}

func (d *Differ) outcomeOf(r renderings) outcome {
	if missing := distinct(r.old.MissingFunctions(), r.new.MissingFunctions()); len(missing) > 0 {
		return outcome{missingFunctions: missing, obstacle: r.reason(r.ownPlace(), "it needs %s, which could not run", strings.Join(missing, ", "))}
	}
	for _, side := range []*project.Rendering{r.new, r.old} {
		if isUnanswered(side.Err) {
			return outcome{obstacle: r.reasonIn(side, r.name+" is not compared")}
		}
	}
	oldRendered := r.old.First().Err == nil
	switch {
	case r.oldErr == nil && r.old.CannotRun() && r.new.Err == nil:
		return outcome{obstacle: r.reasonIn(r.old, "its old version does not run")}
	case r.newErr != nil && oldRendered:
		breaking := r.change(Change{Kind: Breaking, Place: r.ownPlace(), Remark: r.newErr.Error()})
		return outcome{compared: true, fails: true, changes: []Change{breaking}}
	case r.newErr != nil:
		return outcome{failure: r.reason(r.ownPlace(), "%s renders under neither version: %v", r.name, r.newErr)}
	}
	breakages := d.breakages(r)
	if r.new.Err != nil && len(breakages) > 0 {
		if r.new.First().Err == nil {
			breakages = append(breakages, r.first().resourceChanges()...)
		}
		return outcome{compared: true, fails: true, changes: breakages}
	}
	if r.new.First().Err != nil {
		return r.notRendered(oldRendered)
	}
	oldStop, newStop := stopOf(r.old), stopOf(r.new)
	o := outcome{compared: true, stop: cmp.Or(r.reasonForStop(r.new), r.reasonForStop(r.old))}
	if oldRendered && (oldStop == nil) != (newStop == nil) {
		r = r.first() // the resources that only one got to would look deleted or new
	}
	if isUnanswered(oldStop) || isUnanswered(newStop) || oldRendered && oldStop == nil && newStop != nil {
		o.obstacle = o.stop
	}
	r.old, r.new = lastRendered(r.old), lastRendered(r.new)
	o.changes = slices.Concat(d.renaming(r), breakages, r.resourceChanges(), r.compositeChanges())
	return o
}

// notRendered is the outcome where the new version fails with nothing new to say.
func (r renderings) notRendered(oldRendered bool) outcome {
	start := r.name + " renders under neither version"
	if oldRendered {
		start = r.name + " is not compared"
	}
	o := outcome{failure: r.reasonIn(r.new, start)}
	if r.new.CannotRun() {
		o.obstacle = o.failure
	} else if !r.isDerived && !oldRendered {
		o.notes = append(o.notes, *o.failure)
	}
	return o
}

// stopOf returns the error at which a simulation ended after its first reconcile, or nil.
func stopOf(r *project.Rendering) error {
	switch {
	case r.Err == nil:
		return r.Result.Stopped
	case len(r.Earlier) > 0:
		return r.Err
	default:
		return nil
	}
}

// isUnanswered reports whether a render stopped at an outside function that is down, slow or not recorded.
func isUnanswered(err error) bool { return err != nil && fault.From(err).Unanswered }

func (r renderings) reasonForStop(side *project.Rendering) *workspace.Located {
	if stopOf(side) == nil {
		return nil
	}
	failure := side.Origins.PlaceAll(nil, stopOf(side))[0]
	return r.reason(cmp.Or(failure.Place, r.ownPlace()), "the later reconciles are not compared: %s", failure.Text(true))
}

func (r renderings) first() renderings {
	return renderings{comparison: r.comparison, old: r.old.First(), new: r.new.First()}
}

// lastRendered returns a simulation up to the last reconcile that went through.
func lastRendered(r *project.Rendering) *project.Rendering {
	last := len(r.Earlier) - 1
	if r.Err == nil || last < 0 {
		return r
	}
	shorter := *r.Earlier[last]
	shorter.Earlier = r.Earlier[:last]
	return &shorter
}

func (r renderings) ownPlace() workspace.Place {
	if r.newErr == nil {
		return r.new.Composition.Locate("")
	}
	return cmp.Or(r.old.Composition.Locate(""), r.new.Subject.Locate(""))
}

func (renderings) reason(place workspace.Place, format string, args ...any) *workspace.Located {
	return &workspace.Located{Diagnostic: fault.Note("", "", format, args...), Place: place}
}

// reasonIn continues a text with the failure of one side.
func (r renderings) reasonIn(side *project.Rendering, start string) *workspace.Located {
	failure := side.Failure()
	return r.reason(failure.Place, "%s: %s", start, failure.Text(true))
}

// change fills in whose change it is.
func (r renderings) change(c Change) Change {
	c.XR = r.name
	c.Composition = cmp.Or(object.Name(r.old.Composition.Value), object.Name(r.new.Composition.Value))
	if r.isDerived {
		c.Derived = r.old.Subject.Value
	}
	return c
}
