package apply

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// The manager to whom the API server credits the fields of an object that never had managedFields.
const beforeFirstApply = "before-first-apply"

// unownable are the fields that identify an object or that the API server keeps for itself.
var unownable, _ = fieldset.Read(document.FromJSON(`{
	"f:apiVersion": {},
	"f:kind": {},
	"f:metadata": {
		".": {}, "f:name": {}, "f:namespace": {}, "f:uid": {}, "f:selfLink": {}, "f:clusterName": {},
		"f:creationTimestamp": {}, "f:generation": {}, "f:resourceVersion": {}, "f:managedFields": {}
	}
}`))

// loadOwners reads who owns what in the live object. Owners in a version that the kind no longer has are forgotten.
func (a *applyRun) loadOwners() error {
	owners, err := readOwners(a.budget, a.Live.At(object.ManagedFieldsPath))
	if err != nil {
		return err
	}
	if len(owners) == 0 {
		return a.ownExistingFields()
	}
	for _, o := range owners {
		if err := a.addOwnerIfVersionExists(o); err != nil {
			return err
		}
	}
	return nil
}

func (a *applyRun) addOwnerIfVersionExists(o *owner) error {
	v, err := a.version(o.apiVersion)
	if v == nil {
		return err
	}
	a.owners = append(a.owners, o)
	if fields, changed := withAtomsWhole(v.mergeType, o.fields); changed {
		o.setFields(fields)
	}
	return nil
}

func (a *applyRun) ownExistingFields() error {
	empty := object.Only(a.Config, "apiVersion", "kind") // what a create starts from
	existing, err := a.current.changes(empty, a.Live, changeKinds{added: true})
	if err != nil {
		return err
	}
	return a.addOwnerIfVersionExists(&owner{
		manager: beforeFirstApply, operation: operationUpdate, apiVersion: a.apiVersion, fields: existing.Difference(unownable),
	})
}

// setApplier makes the applier the owner of the applied fields, and returns what it was before, or nil.
func (a *applyRun) setApplier(applied fieldset.Set) (previous *owner) {
	a.applier = &owner{manager: a.Manager, operation: operationApply, apiVersion: a.apiVersion, fields: applied}
	if i := slices.IndexFunc(a.owners, func(o *owner) bool { return o.id() == a.applier.id() }); i >= 0 {
		previous = a.owners[i]
		a.owners[i] = a.applier
		return previous
	}
	appliers := 0
	for appliers < len(a.owners) && a.owners[appliers].operation == operationApply {
		appliers++
	}
	a.owners = slices.Insert(a.owners, appliers, a.applier)
	return nil
}

// prune removes what the applier set last time and has now left out, unless someone else owns it.
func (a *applyRun) prune(merged document.Value, previous *owner) (document.Value, error) {
	if previous == nil || a.dropsNothing(previous) {
		return merged, nil
	}
	oldVersion := a.versions[previous.apiVersion]
	before := withParents(oldVersion.mergeType, previous.fields)
	kept, err := a.restoreOwned(merged, remove(oldVersion.mergeType, merged, before), previous.apiVersion)
	if err != nil {
		return document.Value{}, err
	}
	lost, err := oldVersion.lost(merged, kept)
	if err != nil {
		return document.Value{}, err
	}
	return remove(oldVersion.mergeType, merged, lost.Intersection(before)), nil
}

// dropsNothing spares the usual apply the pruning, which costs twice as much as all the rest. It cannot
// be sure across versions, nor beside an empty list: that is in no set of fields, and takes its parent with it.
func (a *applyRun) dropsNothing(previous *owner) bool {
	return len(a.versions) == 1 && !a.hasEmptyList && len(previous.fields.Difference(a.applier.fields)) == 0
}

// restoreOwned puts back into pruned what anyone still owns, a version at a time, starting with first.
func (a *applyRun) restoreOwned(merged, pruned document.Value, first string) (document.Value, error) {
	order := []string{first}
	owned := map[string]fieldset.Set{}
	for _, o := range a.owners {
		if err := a.budget.CheckTime(); err != nil {
			return document.Value{}, err
		}
		earlier, isListed := owned[o.apiVersion]
		if !isListed && o.apiVersion != first {
			order = append(order, o.apiVersion)
		}
		owned[o.apiVersion] = earlier.Union(o.fields)
	}
	for _, apiVersion := range order {
		if fields, ok := owned[apiVersion]; ok {
			v := a.versions[apiVersion]
			lost, err := v.lost(merged, pruned)
			if err != nil {
				return document.Value{}, err
			}
			pruned = remove(v.mergeType, merged, lost.Difference(withParents(v.mergeType, fields)))
		}
	}
	return pruned, nil
}

// takeChangedFields takes from the other owners each field that the apply changes or removes, and returns the changed ones.
func (a *applyRun) takeChangedFields(result document.Value) (conflicts []conflict, err error) {
	changes := map[string]*changedFields{}
	for _, o := range a.owners {
		if o == a.applier || len(o.fields) == 0 {
			continue
		}
		if changes[o.apiVersion] == nil {
			if changes[o.apiVersion], err = a.versions[o.apiVersion].compare(a.Live, result); err != nil {
				return nil, err
			}
		}
		if taken := o.giveUp(changes[o.apiVersion]); len(taken) > 0 {
			conflicts = append(conflicts, conflict{manager: o.manager, fields: taken})
		}
		if err := a.budget.Work(result.Size()); err != nil {
			return nil, err
		}
	}
	return conflicts, nil
}

// giveUp drops the owner's fields that were written or removed, and returns the written ones, which are conflicts.
func (o *owner) giveUp(changed *changedFields) (taken fieldset.Set) {
	taken = o.fields.Intersection(changed.written)
	gone := taken.Union(o.fields.Intersection(changed.removed))
	if len(gone) > 0 {
		o.setFields(o.fields.Difference(gone))
	}
	return taken
}
