package diff

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// madeUp is the remark on a change that shows only once the provider has reported.
const madeUp = "with a made-up status"

// compositeChanges returns what becomes of the XR's status, connection details and readiness.
func (r renderings) compositeChanges() []Change {
	if r.old.Err != nil {
		return nil
	}
	changes := withNewFields(r.first().statusChanges(), r.statusChanges())
	changes = slices.Concat(changes, r.connectionChanges(), r.secretNamespaceChanges())
	before := r.old.Result.Composite
	after := r.new.Result.Composite
	switch change := (Change{Kind: Update, Place: r.ownPlace()}); {
	case before.Ready == after.Ready:
	case after.Ready:
		change.Remark = "it now becomes ready, where it never did"
		changes = append(changes, r.change(change))
	default:
		change.Remark = "it no longer becomes ready: " + after.WhyNotReady
		if !r.waitsForNewResource() {
			change.Kind = Breaking
		}
		changes = append(changes, r.change(change))
	}
	return changes
}

// waitsForNewResource reports whether only resources that are new keep the XR from being ready. They may need no more
// than the simulation lacks.
func (r renderings) waitsForNewResource() bool {
	before := composedBy(r.old)
	unready := slices.DeleteFunc(r.new.Resources(), func(resource project.Resource) bool { return resource.Ready })
	return len(unready) > 0 && !slices.ContainsFunc(unready, func(resource project.Resource) bool {
		old := before.byTitle[resource.Title]
		return old != nil && old.last.Ready && resource.Desired.Exists()
	})
}

func (r renderings) statusChanges() []Change {
	wrap := func(status document.Value) document.Value { return document.NewObject().With("status", status) }
	var changes []Change
	for _, c := range leafChanges(wrap(r.old.Status()), wrap(r.new.Status()), nil) {
		cause := r.new.CauseOfStatus(c.To)
		if c.Op == document.OpRemove {
			cause = r.old.CauseOfStatus(c.From)
		}
		changes = append(changes, r.change(Change{Kind: Update, Path: c.To, Field: c.Field, Before: c.Before, After: c.After, Place: cause.Place}))
	}
	return changes
}

func (r renderings) connectionChanges() []Change {
	wrap := func(side *project.Rendering) document.Value {
		return document.NewObject().With("connectionDetails", side.Result.Composite.ConnectionDetails.Or(document.NewObject()))
	}
	var changes []Change
	for _, c := range leafChanges(wrap(r.old), wrap(r.new), nil) {
		key := c.To[len(c.To)-1].Key
		change := Change{Kind: Update, Path: c.To, Field: c.Field, Before: c.Before, After: c.After, Place: placeOfKey(r.new.Composition, key)}
		if c.Op == document.OpRemove {
			change.Kind = Breaking
			change.Place = placeOfKey(r.old.Composition, key)
			change.Remark = "it loses the connection detail " + key
		}
		changes = append(changes, r.change(change))
	}
	return changes
}

// secretNamespaceChanges is for an XR that leaves it to its Composition where its connection details go.
func (r renderings) secretNamespaceChanges() []Change {
	path := document.Keys("spec", "writeConnectionSecretsToNamespace")
	before := r.old.Composition.At(path)
	after := r.new.Composition.At(path)
	isClaim := project.KindOf(r.new.Subject.Value) != project.ComposedKind(r.new.Composition.Value)
	hasOwnSecret := !isClaim && r.new.Subject.Dig("spec", "writeConnectionSecretToRef").IsSet()
	if hasOwnSecret || r.old.Result.Composite.ConnectionDetails.Len() == 0 || before.Str() == after.Str() {
		return nil
	}
	change := Change{Kind: Update, Path: path, Before: before, After: after, Place: r.new.Composition.Locate(path.Pointer())}
	if after.Str() == "" {
		change.Kind = Breaking
		change.Place = r.old.Composition.Locate(path.Pointer())
		change.Remark = "a new one writes its connection details to no secret, without writeConnectionSecretsToNamespace"
	}
	return []Change{r.change(change)}
}

// placeOfKey returns the entry of a Composition that publishes a connection detail, or else the Composition's start.
func placeOfKey(composition workspace.Document, key string) workspace.Place {
	lists := []workspace.Document{composition.Field("spec").Field("resources")}
	for _, step := range composition.Field("spec").Field("pipeline").Flatten() {
		lists = append(lists, step.Field("input").Field("resources"))
	}
	for _, list := range lists {
		for _, template := range list.Flatten() {
			for _, detail := range template.Field("connectionDetails").Flatten() {
				if detail.Get("name").Or(detail.Get("fromConnectionSecretKey")).Str() == key {
					return detail.Locate("")
				}
			}
		}
	}
	return composition.Locate("")
}

// withNewFields adds to the changes of an earlier reconcile those of a later one that are to other fields.
func withNewFields(changes, later []Change) []Change {
	seen := fieldsIn(changes)
	for _, change := range later {
		if !seen[change.Field] {
			change.Remark = joinRemarks(change.Remark, madeUp)
			changes = append(changes, change)
		}
	}
	return changes
}

func fieldsIn(changes []Change) map[string]bool {
	fields := map[string]bool{}
	for _, change := range changes {
		fields[change.Field] = true
	}
	return fields
}

func joinRemarks(first, second string) string {
	if first == "" {
		return second
	}
	return first + "; " + second
}
