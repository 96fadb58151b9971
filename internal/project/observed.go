package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// claimKind stands for the kind in the owner of a resource that is known only by its claim's labels.
const claimKind = "claim"

// owner is how a resource names what it belongs to. The kind is empty if it is known only by a label.
type owner struct{ kind, name string }

// Observed shares observed resources out among the XRs that own them.
type Observed struct {
	resources []workspace.Document
	byOwner   map[owner][]int
	taken     []bool
}

// NewObserved indexes resources by their owners.
func NewObserved(resources []workspace.Document) *Observed {
	observed := &Observed{resources: resources, byOwner: map[owner][]int{}, taken: make([]bool, len(resources))}
	for i, resource := range resources {
		for _, o := range ownersOf(resource.Value) {
			observed.byOwner[o] = append(observed.byOwner[o], i)
		}
	}
	return observed
}

// ownersOf trusts a controller over the composite label, which under nested XRs names the topmost one.
func ownersOf(resource document.Value) []owner {
	labels := resource.Dig("metadata", "labels")
	claim := owner{claimKind, labels.Get("crossplane.io/claim-namespace").Str() + "/" + labels.Get("crossplane.io/claim-name").Str()}
	if controller := object.Controller(resource); controller.Exists() {
		return []owner{{controller.Get("kind").Str(), controller.Get("name").Str()}, claim}
	}
	return []owner{{"", labels.Get("crossplane.io/composite").Str()}, claim}
}

// OwnedBy returns the resources of an XR or a claim. One that is alone also gets those that have no controller.
func (x *Observed) OwnedBy(subject Subject, alone bool) (owned []workspace.Document) {
	var positions []int
	for _, o := range subject.ownerNames() {
		positions = append(positions, x.byOwner[o]...)
	}
	for i := 0; alone && i < len(x.resources); i++ {
		if !object.Controller(x.resources[i].Value).Exists() || subject.IsClaim && subject.boundXR().name == "" {
			positions = append(positions, i)
		}
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		if subject.IsClaim || sameOrNoNamespace(subject.Value, x.resources[i].Value) {
			owned = append(owned, x.resources[i])
			x.taken[i] = true
		}
	}
	return owned
}

func sameOrNoNamespace(a, b document.Value) bool {
	return object.Namespace(a) == "" || object.Namespace(b) == "" || object.Namespace(a) == object.Namespace(b)
}

// Strays returns the composed resources that no XR has taken.
func (x *Observed) Strays() (strays []workspace.Document) {
	for i, resource := range x.resources {
		if !x.taken[i] && reconcile.ResourceName(resource.Value) != "" {
			strays = append(strays, resource)
		}
	}
	return strays
}
