package cli

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// claimKind stands for the kind in the owner of a resource that is known only by its claim's labels.
const claimKind = "claim"

// owner is how a resource names what it belongs to. The kind is empty if it is known only by a label.
type owner struct{ kind, name string }

// observedIndex shares observed resources out among the XRs that own them.
type observedIndex struct {
	resources []input
	byOwner   map[owner][]int
	taken     []bool
}

func newObservedIndex(resources []input) *observedIndex {
	index := &observedIndex{resources: resources, byOwner: map[owner][]int{}, taken: make([]bool, len(resources))}
	for i, resource := range resources {
		for _, o := range ownersOf(resource.Value) {
			index.byOwner[o] = append(index.byOwner[o], i)
		}
	}
	return index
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

// ownedBy returns the resources of an XR or a claim. One that is alone also gets those that have no controller.
func (x *observedIndex) ownedBy(subject subject, alone bool) (owned []input) {
	var positions []int
	for _, o := range subject.names() {
		positions = append(positions, x.byOwner[o]...)
	}
	for i := 0; alone && i < len(x.resources); i++ {
		if !object.Controller(x.resources[i].Value).Exists() || subject.isClaim && subject.boundXR().name == "" {
			positions = append(positions, i)
		}
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		if subject.isClaim || sameOrNoNamespace(subject.Value, x.resources[i].Value) {
			owned, x.taken[i] = append(owned, x.resources[i]), true
		}
	}
	return owned
}

func sameOrNoNamespace(a, b document.Value) bool {
	return object.Namespace(a) == "" || object.Namespace(b) == "" || object.Namespace(a) == object.Namespace(b)
}

// strays returns the composed resources that no XR has taken.
func (x *observedIndex) strays() (strays []input) {
	for i, resource := range x.resources {
		if !x.taken[i] && reconcile.ResourceName(resource.Value) != "" {
			strays = append(strays, resource)
		}
	}
	return strays
}

// subject is an XR or a claim to render.
type subject struct {
	input
	isClaim bool
}

// names returns the ways in which resources name the subject as their owner.
func (s subject) names() []owner {
	xr := owner{s.Get("kind").Str(), object.Name(s.Value)}
	if s.isClaim {
		if xr = s.boundXR(); xr.name == "" {
			return []owner{{claimKind, object.Namespace(s.Value) + "/" + object.Name(s.Value)}}
		}
	}
	if xr.name == "" {
		return nil
	}
	return []owner{xr, {"", xr.name}}
}

func (s subject) boundXR() owner {
	reference := s.Dig("spec", "resourceRef")
	return owner{reference.Get("kind").Str(), reference.Get("name").Str()}
}
