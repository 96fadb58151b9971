package diff

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// renderLater renders the XR again with a made-up status, since much of a Composition acts only once there is one.
// Where the XRD's status has changed, the same values would not mean the same under both versions.
func (d *Differ) renderLater(ctx context.Context, c comparison, first renderings) (renderings, bool) {
	if first.old.Err != nil || c.old.Subject.Get("status").Len() > 0 || !document.Equal(c.old.Subject.Value, c.new.Subject.Value) {
		return renderings{}, false
	}
	apiVersion, _ := object.TypeOf(c.old.Subject.Value)
	statusOf := func(pairing project.Pairing) document.Value {
		return explore.Fullest(project.SchemaOf(pairing.Definition, apiVersion, document.Keys("status")).Value)
	}
	status := statusOf(c.old)
	if status.Len() == 0 || losesFields(status, statusOf(c.new)) {
		return renderings{}, false
	}
	xr := workspace.Document{Value: first.new.Result.Composite.Object.With("status", status)}
	c.name += " with a made-up status"
	c.old = c.old.WithSubject(xr)
	c.new = c.new.WithSubject(xr)
	later := d.render(ctx, c, false)
	return later, later.old.Err == nil && later.new.Err == nil
}

func losesFields(before, after document.Value) bool {
	return slices.ContainsFunc(leafChanges(before, after), func(c document.Change) bool { return !c.After.Exists() })
}

// addNewChanges adds the changes to fields and resources that have none yet.
func (o *outcome) addNewChanges(changes []Change) {
	seen := slices.Clone(o.changes)
	for _, change := range changes {
		isSame := func(other Change) bool {
			return other.Resource == change.Resource && slices.Equal(other.Path, change.Path)
		}
		if !slices.ContainsFunc(seen, isSame) {
			o.changes = append(o.changes, change)
		}
	}
}
