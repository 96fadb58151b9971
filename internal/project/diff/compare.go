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
)

// outcome is what one comparison gave.
type outcome struct {
	changes          []Change
	notes            []project.Located
	missingFunctions []string
	compared, blind  bool
}

// renderings are the two renders of one XR.
type renderings struct {
	name     string
	old, new *project.Rendering
}

// render works out what a cluster would store and refuse, which is most of the time, only where it must: for a new
// version that is to be checked, for an old one to tell whether a fault is new, and to get to nested XRs.
func (d *Differ) render(ctx context.Context, c comparison, checked bool) renderings {
	one := func(pairing project.Pairing, err error, checked bool) *project.Rendering {
		if err != nil {
			return &project.Rendering{Pairing: pairing, Err: err}
		}
		return pairing.Render(ctx, d.Service.Render, service.Options{SkipObjects: !checked && len(pairing.Compositions) == 0})
	}
	r := renderings{name: c.name, new: one(c.new, c.newErr, checked)}
	r.old = one(c.old, c.oldErr, checked && len(r.new.Errors()) > 0)
	// The resources of nested XRs would look deleted or new, if only one side had them.
	if r.old.NotNested != nil && r.new.NotNested == nil {
		r.new = one(c.new.WithoutNested(), c.newErr, checked)
	} else if r.new.NotNested != nil && r.old.NotNested == nil {
		r.old = one(c.old.WithoutNested(), c.oldErr, checked)
	}
	return r
}

func (d *Differ) compare(ctx context.Context, c comparison) outcome {
	r := d.render(ctx, c, true)
	missing := slices.Concat(r.old.MissingFunctions(), r.new.MissingFunctions())
	slices.Sort(missing)
	var o outcome
	switch {
	case len(missing) > 0:
		return outcome{missingFunctions: slices.Compact(missing), blind: hasChanged(c.old, c.new)}
	case r.old.Err != nil && r.new.Err != nil:
		failure := r.unpaired(c.newErr)
		if c.newErr == nil {
			failure = r.new.Errors()[0]
		}
		o.notef(failure.Place, "%s renders under neither version: %s", c.name, failure.Text(true))
		return o
	case c.newErr != nil:
		failure := r.unpaired(c.newErr)
		return outcome{compared: true, changes: []Change{r.change(Change{Kind: Breaking, Place: failure.Place, Remark: failure.Message})}}
	case r.new.Err != nil:
		return outcome{compared: true, changes: r.breakages()}
	}

	o = outcome{compared: true, changes: slices.Concat(r.breakages(), r.resourceChanges(), r.statusChanges())}
	if note := cmp.Or(r.new.NotNested, r.old.NotNested); note != nil {
		o.notes = append(o.notes, *note)
	}
	if !hasChanged(c.old, c.new) || !r.old.ReadsObserved() && !r.new.ReadsObserved() {
		return o
	}
	if later, rendered := d.renderLater(ctx, c, r); rendered {
		o.addUnseen(later.resourceChanges())
		r = later
	}
	for _, resource := range r.waitingInBoth() {
		o.notef(r.new.CauseOf(resource, nil).Place,
			"resource %q waits for what only a cluster has, so its fields are not compared; --xrs can give an XR with its status", resource.Title)
	}
	return o
}

func (o *outcome) notef(place project.Place, format string, args ...any) {
	o.notes = append(o.notes, project.Located{Diagnostic: fault.Note("", "", format, args...), Place: place})
}

// unpaired places the error of an XR that has no Composition in the new version.
func (r renderings) unpaired(err error) project.Located {
	if err == nil {
		return project.Located{}
	}
	place := cmp.Or(r.old.Composition.Locate(""), r.new.Subject.Locate(""))
	return project.Located{Diagnostic: fault.Note("", "", "%v", err), Place: place}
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
	key := func(failure project.Located) string { return string(failure.Code) + failure.Message }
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
