package diff

import (
	"context"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// compareDerived compares the XRs that derive gives for each edit.
func (d *Differ) compareDerived(ctx context.Context, edits []*edit, derive func(*edit) []explore.XR) []outcome {
	return slices.Concat(workspace.Map(d.Progress, "comparing derived XRs", edits, func(e *edit) (outcomes []outcome) {
		xrs := derive(e)
		if len(xrs) == 0 {
			return nil
		}
		e.explorer.TryAll(xrs, func(xrs []explore.XR) (failed []bool) {
			for _, o := range workspace.Map(nil, "", xrs, func(xr explore.XR) outcome { return d.compare(ctx, e.caseFor(xr)) }) {
				if len(outcomes) > 0 {
					o.missingFunctions = nil // they count as one XR
				}
				d.markDerived(e, o.changes)
				outcomes = append(outcomes, o)
				failed = append(failed, o.failure != nil && o.obstacle == nil)
			}
			return failed
		})
		return outcomes
	})...)
}

// markDerived takes the changes of one derived XR, which may have kept a secret of the example that it is made from.
func (d *Differ) markDerived(e *edit, changes []Change) {
	if len(changes) == 0 {
		return
	}
	xr := d.New.service.MarkSecrets(changes[0].Derived, e.old.Definition.Value, e.new.Definition.Value)
	for i := range changes {
		changes[i].Derived = xr
	}
}

func (e *edit) caseFor(xr explore.XR) comparison {
	c := comparison{name: fmt.Sprintf("%s (%s)", object.Kind(xr.Value), xr.About), isDerived: true}
	// The choices are tried for every changed Composition, so they are spared reconciles that brought the examples nothing.
	c.isBrief = e.derived == nil && !e.unfolds
	c.old = e.old.WithSubject(workspace.Document{Value: xr.Value})
	c.new = e.new.WithSubject(workspace.Document{Value: xr.Value})
	if !e.old.Composition.Exists() {
		c.oldErr = project.ErrNoComposition
	}
	if !e.new.Composition.Exists() {
		c.newErr = fmt.Errorf("its Composition %q is gone", object.Name(e.old.Composition.Value))
	}
	return c
}

// deriveIfAsked is for --explore.
func (d *Differ) deriveIfAsked(e *edit) []explore.XR {
	if !d.ExploreAll || !e.isTouched {
		return nil
	}
	return d.derive(e)
}

// deriveIfNeeded is for a change that the XRs so far have left unseen.
func (d *Differ) deriveIfNeeded(e *edit) []explore.XR {
	if !e.isChanged || e.derived != nil || e.obstacle != nil {
		return nil
	}
	isSeen := e.isCompared && (!e.isRewritten || e.breaks || e.hasChanges && len(d.unreached(e, true)) == 0)
	if isSeen && !d.missesChangeOfSchema(e) {
		return nil
	}
	return d.derive(e)
}

// missesChangeOfSchema reports whether the XRD has changed for other XRs than those so far.
func (d *Differ) missesChangeOfSchema(e *edit) bool {
	old, xrd := e.old.Definition, e.new.Definition
	if e.hasBreaking || !old.Exists() || !xrd.Exists() || hasSameSchemas(old, xrd) {
		return false
	}
	return !e.hasChanges || slices.ContainsFunc(d.narrowings(old, xrd), Change.isBreaking)
}

// deriveChoices is for a change that the examples have shown, and that may do something worse to other XRs.
func (d *Differ) deriveChoices(e *edit) []explore.XR {
	if !e.isChanged || e.derived != nil || e.obstacle != nil || e.breaks || !e.old.Composition.Exists() || !d.findExplorer(e) {
		return nil
	}
	return smallestFirst(e.explorer.Choices())
}

// newHarm returns what some outcomes break, delete or replace that the report does not tell of yet.
func (r *Report) newHarm(outcomes []outcome) []outcome {
	key := func(c Change) string { return fmt.Sprint(c.Kind, c.ownName, withoutIndexes(c.Path), c.Place) }
	told := map[string]bool{}
	for _, change := range r.Changes {
		told[key(change)] = true
	}
	var harmful []outcome
	for _, o := range outcomes {
		o.changes = slices.DeleteFunc(o.changes, func(c Change) bool { return c.Kind == Create || c.Kind == Update || told[key(c)] })
		if len(o.changes) > 0 {
			harmful = append(harmful, o)
		}
	}
	return harmful
}

func (d *Differ) derive(e *edit) []explore.XR {
	if d.findExplorer(e) {
		e.derived = smallestFirst(e.explorer.XRs())
	}
	return e.derived
}

// findExplorer takes the old XRD, since its XRs are those that can be in a cluster.
func (d *Differ) findExplorer(e *edit) bool {
	version, composition := d.Old, e.old.Composition
	if !composition.Exists() {
		version, composition = d.New, e.new.Composition
	}
	options := d.Explore
	options.MarkSecrets = func(example document.Value) document.Value {
		return version.service.MarkSecrets(example, e.old.Definition.Value, e.new.Definition.Value)
	}
	explorer, err := version.Explorer(version.service.Limits(), composition, options)
	e.explorer = explorer
	return err == nil && explorer != nil
}

func smallestFirst(xrs []explore.XR) []explore.XR {
	slices.SortStableFunc(xrs, func(a, b explore.XR) int { return a.Count() - b.Count() })
	return xrs
}

// deriveWithStatus is for a change that is still unreached. It may wait for a field of the XR's status that no
// simulation fills in. Where the XRD's status has lost a field, the same values would not mean the same under both versions.
func (d *Differ) deriveWithStatus(e *edit) []explore.XR {
	if len(e.derived) == 0 || !e.isRewritten || e.breaks || e.obstacle != nil || len(d.unreached(e, false)) == 0 {
		return nil
	}
	apiVersion, _ := object.TypeOf(e.derived[0].Value)
	statusOf := func(pairing project.Pairing) document.Value {
		return explore.Fullest(project.SchemaOf(pairing.Definition, apiVersion, document.Keys("status")).Value)
	}
	status := statusOf(e.old)
	isLoss := func(c compare.Change) bool { return c.Op == document.OpRemove }
	if status.Len() == 0 || slices.ContainsFunc(leafChanges(status, statusOf(e.new), nil), isLoss) {
		return nil
	}
	var xrs []explore.XR
	for _, xr := range e.derived {
		xrs = append(xrs, explore.XR{Value: xr.With("status", status).Freeze(), About: xr.About + ", " + madeUp})
	}
	return xrs
}
