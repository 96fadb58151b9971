package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// NameTwins gives a name to each XR that has only the generateName of an earlier one, as a cluster would.
// The first keeps the name that it gets when it is rendered alone.
func NameTwins(xrs []workspace.Document) []workspace.Document {
	xrs = slices.Clone(xrs)
	earlier := map[string]int{}
	for i, xr := range xrs {
		if object.Name(xr.Value) != "" || xr.At(object.GenerateNamePath).Str() == "" {
			continue
		}
		title := object.Title(xr.Value)
		if nth := earlier[title]; nth > 0 {
			xrs[i].Value = xr.WithAt(object.NamePath, document.NewString(reconcile.NameOfTwin(xr.Value, nth)))
		}
		earlier[title]++
	}
	return xrs
}
