package diff

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// successorsOfXRDs returns what each old XRD has become, or the zero Document.
func (d *Differ) successorsOfXRDs() []workspace.Document {
	byName := map[string][]workspace.Document{}
	byKind := map[project.GroupKind][]workspace.Document{}
	for _, xrd := range d.New.XRDs {
		byName[object.Name(xrd.Value)] = append(byName[object.Name(xrd.Value)], xrd)
		byKind[project.DefinedKind(xrd.Value)] = append(byKind[project.DefinedKind(xrd.Value)], xrd)
	}
	successors := make([]workspace.Document, len(d.Old.XRDs))
	for i, old := range d.Old.XRDs {
		successors[i] = d.New.likest(old, d.Old, byKind[project.DefinedKind(old.Value)])
		if !successors[i].Exists() {
			successors[i] = d.New.likest(old, d.Old, byName[object.Name(old.Value)])
		}
	}
	return successors
}

// definitionChanges returns what the changes to XRDs do to every XR of their kinds, which no render shows.
func (d *Differ) definitionChanges(successors []workspace.Document) []Change {
	var changes []Change
	kept := map[project.ID]bool{}
	for i, old := range d.Old.XRDs {
		xrd := successors[i]
		kept[project.IDOf(xrd)] = true
		if essenceOfXRD(old) != essenceOfXRD(xrd) || object.Name(old.Value) != object.Name(xrd.Value) {
			changes = append(changes, d.forEachXR(old, d.changesOfXRD(old, xrd))...)
		}
	}
	for _, xrd := range d.New.XRDs {
		if old := d.Old.XRDFor(project.DefinedKind(xrd.Value), d.Old.counterpart(d.New, xrd.File.Location)); !kept[project.IDOf(xrd)] {
			changes = append(changes, d.forEachXR(xrd, d.newRefusals(old, xrd))...)
		}
	}
	return changes
}

// forEachXR gives some changes of an XRD to each of its examples, or else to its kind.
func (d *Differ) forEachXR(xrd workspace.Document, changes []Change) []Change {
	kind := project.DefinedKind(xrd.Value)
	var names []string
	for _, example := range d.Old.ExamplesFor(xrd) {
		names = append(names, object.Title(example.Value))
	}
	if len(names) == 0 {
		names = []string{"any " + kind.Kind}
	}
	var all []Change
	for _, change := range changes {
		if change.Kind != Breaking {
			change.subject = "the XRD of " + kind.Kind
			all = append(all, change)
			continue
		}
		for _, change.XR = range names {
			all = append(all, change)
		}
	}
	return all
}

// The fields of an XRD's spec that a cluster lets change, and that no render shows.
var settingsOfXRD = []string{
	"connectionSecretKeys", "conversion", "defaultCompositeDeletePolicy", "defaultCompositionRef", "defaultCompositionRevisionSelector",
	"defaultCompositionUpdatePolicy", "metadata",
}

func (d *Differ) changesOfXRD(old, xrd workspace.Document) []Change {
	if !xrd.Exists() {
		return []Change{{Kind: Breaking, Place: old.Locate(""), Remark: "its XRD is gone, and a cluster deletes the XRs with it"}}
	}
	e := xrdEdit{old: old, new: xrd, changes: d.newRefusals(old, xrd)}
	if before, after := object.ScopeOfXRD(old.Value), object.ScopeOfXRD(xrd.Value); before != after {
		e.add(Breaking, "scope", fmt.Sprintf("the scope goes from %s to %s, which takes deleting the XRD and all its XRs", before, after))
	}
	for _, field := range []string{"group", "names", "claimNames", "enforcedCompositionRef"} {
		e.compareFixed(field)
	}
	for _, field := range settingsOfXRD {
		if exactly(old.Dig("spec", field)) != exactly(xrd.Dig("spec", field)) {
			e.add(Update, field, "")
		}
	}
	e.compareVersions()
	isComposed := len(d.Old.CompositionsFor(project.DefinedKind(old.Value))) > 0
	if !isComposed && !hasSameSchemas(old, xrd) {
		e.changes = append(e.changes, d.narrowings(old, xrd)...)
	}
	return e.changes
}

func hasSameSchemas(old, xrd workspace.Document) bool {
	return exactly(withoutProse(old.Dig("spec", "versions"))) == exactly(withoutProse(xrd.Dig("spec", "versions")))
}

// xrdEdit gathers the changes between two versions of an XRD.
type xrdEdit struct {
	old, new workspace.Document
	changes  []Change
}

func (e *xrdEdit) add(kind Kind, field, remark string) {
	path := document.Keys("spec", field)
	change := Change{Kind: kind, Path: path, Before: e.old.At(path), After: e.new.At(path), Place: e.new.Locate(path.Pointer()), Remark: remark}
	if change.Before.Exists() && !change.After.Exists() {
		change.Place = e.old.Locate(path.Pointer())
	}
	e.changes = append(e.changes, change)
}

// compareFixed compares a field that may be added, and after that may not change.
func (e *xrdEdit) compareFixed(field string) {
	before := e.old.Dig("spec", field)
	after := e.new.Dig("spec", field)
	switch {
	case exactly(before) == exactly(after):
	case !before.IsSet(), !after.IsSet() && field == "enforcedCompositionRef":
		e.add(Update, field, "")
	case !after.IsSet() && field == "claimNames":
		e.add(Breaking, field, "it no longer offers the claim "+before.Get("kind").Str()+", and a cluster deletes all claims of that kind")
	default:
		e.add(Breaking, field, fmt.Sprintf("spec.%s goes from %s to %s, which a cluster refuses", field, project.Abridged(before), project.Abridged(after)))
	}
}

func (e *xrdEdit) compareVersions() {
	versions := e.new.Field("spec").Field("versions").Flatten()
	for _, old := range e.old.Field("spec").Field("versions").Flatten() {
		i := slices.IndexFunc(versions, func(version workspace.Document) bool { return document.Equal(version.Get("name"), old.Get("name")) })
		change := Change{Kind: Breaking, Place: old.Locate(""), Remark: "it no longer serves the version " + old.Get("name").Text()}
		if i >= 0 {
			change.Place = versions[i].Locate("/served")
		}
		if old.Get("served").IsTrue() && (i < 0 || !versions[i].Get("served").IsTrue()) {
			e.changes = append(e.changes, change)
		}
	}
}

// narrowings compares the schemas of two versions of an XRD, with no render.
func (d *Differ) narrowings(old, xrd workspace.Document) []Change {
	var changes []Change
	for _, version := range old.Dig("spec", "versions").Items() {
		apiVersion := project.DefinedKind(old.Value).Group + "/" + version.Get("name").Text()
		before, oldErr := explore.New(d.Old.service.Limits(), old.Value, apiVersion, d.Explore)
		after, newErr := explore.New(d.New.service.Limits(), xrd.Value, apiVersion, d.Explore)
		var xrs []explore.XR
		if oldErr == nil && newErr == nil {
			xrs = smallestFirst(before.XRs())
		}
		place := xrd.Locate("/spec/versions")
		if len(xrs) == 0 {
			return []Change{{Kind: Unchecked, Place: place, Remark: "it has no Composition here, and no XR could be derived from both its versions"}}
		}
		if i := slices.IndexFunc(xrs, func(xr explore.XR) bool { return !after.Accepts(xr.Value) }); i >= 0 {
			refused := d.New.service.MarkSecrets(xrs[i].Value, old.Value, xrd.Value)
			changes = append(changes, Change{Kind: Breaking, Place: place, Derived: refused, Remark: "it refuses an XR that it used to take"})
		}
	}
	return changes
}
