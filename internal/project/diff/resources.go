package diff

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
)

// composed holds the resources that a render makes, now or once what they wait for is there.
type composed struct {
	all     []project.Resource
	byTitle map[string]project.Resource
}

func composedBy(rendering *project.Rendering) composed {
	c := composed{byTitle: map[string]project.Resource{}}
	for _, resource := range rendering.Resources() {
		if resource.Desired.Exists() || resource.Status == reconcile.Blocked {
			c.all = append(c.all, resource)
			c.byTitle[resource.Title] = resource
		}
	}
	return c
}

func (r renderings) resourceChanges() []Change {
	before := composedBy(r.old)
	after := composedBy(r.new)
	var deleted, created, changed []Change
	for _, old := range before.all {
		if _, kept := after.byTitle[old.Title]; !kept {
			deleted = append(deleted, r.changeOf(old, Change{Kind: Delete, Before: old.Desired, Place: r.old.CauseOf(old, nil).Place}))
		}
	}
	for _, resource := range after.all {
		if old, kept := before.byTitle[resource.Title]; kept {
			changed = append(changed, r.fieldChanges(old, resource)...)
		} else {
			created = append(created, r.changeOf(resource, Change{Kind: Create, After: resource.Desired, Place: r.new.CauseOf(resource, nil).Place}))
		}
	}
	markRenames(deleted, created)
	return slices.Concat(deleted, created, changed)
}

func (r renderings) changeOf(resource project.Resource, c Change) Change {
	c.Resource = resource.Title
	c.ownName = resource.Name
	c.ResourceKind = object.Kind(resource.Desired)
	return r.change(c)
}

// updateTo is a change to a resource as a whole, and to none of its fields.
func (r renderings) updateTo(resource project.Resource, remark string) Change {
	return Change{Kind: Update, Place: r.new.CauseOf(resource, nil).Place, Remark: remark}
}

func (r renderings) waitingInBoth() []project.Resource {
	before := composedBy(r.old)
	return slices.DeleteFunc(composedBy(r.new).all, func(resource project.Resource) bool {
		old, kept := before.byTitle[resource.Title]
		return !kept || old.Desired.Exists() || resource.Desired.Exists()
	})
}

// markRenames gives each deleted resource the new one of its kind that is most like it, if half their fields agree.
func markRenames(deleted, created []Change) {
	taken := map[string]bool{}
	for i, gone := range deleted {
		best := 0.0
		for _, candidate := range created {
			if score := likeness(gone.Before, candidate.After); score >= 0.5 && score > best && !taken[candidate.Resource] {
				best = score
				deleted[i].RenamedTo = candidate.Resource
			}
		}
		taken[deleted[i].RenamedTo] = true
	}
}

func likeness(a, b document.Value) float64 {
	if !a.Exists() || project.KindOf(a) != project.KindOf(b) {
		return 0
	}
	fields := max(len(leafChanges(document.Value{}, a)), len(leafChanges(document.Value{}, b)))
	return 1 - float64(len(leafChanges(a, b)))/float64(fields)
}

// leafChanges is document.Diff, with an object that comes or goes taken field by field, since each has its own cause.
func leafChanges(before, after document.Value) []document.Change {
	var changes []document.Change
	var add func(c document.Change)
	add = func(c document.Change) {
		whole := c.Before.Or(c.After)
		if c.Before.Exists() && c.After.Exists() || whole.Kind() != document.Object || whole.Len() == 0 {
			changes = append(changes, c)
			return
		}
		for key := range whole.Keys() {
			add(document.Change{Path: append(slices.Clip(c.Path), document.Key(key)), Before: c.Before.Get(key), After: c.After.Get(key)})
		}
	}
	for c := range document.Diff(before, after) {
		add(c)
	}
	return changes
}

var identityPaths = []document.Path{object.NamePath, object.NamespacePath, document.Keys("metadata", "annotations", "crossplane.io/external-name")}

func (r renderings) fieldChanges(old, resource project.Resource) []Change {
	switch {
	case !old.Desired.Exists() && !resource.Desired.Exists():
		return nil
	case !resource.Desired.Exists():
		return []Change{r.changeOf(old, r.updateTo(resource, "it now waits for "+resource.Awaited()))}
	case !old.Desired.Exists():
		return []Change{r.changeOf(resource, r.updateTo(resource, "it no longer waits for "+old.Awaited()))}
	}
	otherKind := project.KindOf(old.Desired) != project.KindOf(resource.Desired)
	var changes []Change
	for _, c := range leafChanges(old.Desired.Without("status"), resource.Desired.Without("status")) {
		change := Change{Kind: Update, Path: c.Path, Before: c.Before, After: c.After}
		isChanged := func(path document.Path) bool { return slices.Equal(path, c.Path) }
		switch {
		case otherKind && c.Path[0].Key != "apiVersion" && c.Path[0].Key != "kind":
			continue // the fields of another kind have nothing to do with these
		case otherKind, slices.ContainsFunc(identityPaths, isChanged):
			change.Kind = Replace
		case r.isImmutable(old.Desired, resource.Desired, c.Path):
			change.Kind = Replace
			change.Remark = "its CRD holds the field immutable"
		}
		change.Place = r.causeOf(old, resource, c)
		changes = append(changes, r.changeOf(old, change))
	}
	return changes
}
