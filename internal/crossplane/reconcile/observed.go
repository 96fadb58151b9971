package reconcile

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const resourceNameAnnotation = "crossplane.io/composition-resource-name"

var resourceNamePath = document.Keys("metadata", "annotations", resourceNameAnnotation)

// ResourceName returns the name of the template that an observed resource came from, or "".
func ResourceName(object document.Value) string { return object.At(resourceNamePath).Str() }

// observedSet holds the composed resources that exist, by the names of their templates.
type observedSet struct {
	names     []string
	objects   []document.Value // those that have no such name too
	positions map[string]int
}

func newObservedSet(objects []document.Value) (observedSet, error) {
	set := observedSet{names: make([]string, 0, len(objects)), objects: objects, positions: make(map[string]int, len(objects))}
	var faults fault.List
	for i, object := range objects {
		name := ResourceName(object)
		if _, taken := set.positions[name]; taken {
			faults.Add(fault.Invalid("/observed/"+strconv.Itoa(i)+resourceNamePath.Pointer(),
				"%s has this name too; send the resources of one XR only", fault.Other(set.pointer(name))))
		} else if name != "" {
			set.names, set.positions[name] = append(set.names, name), i
		}
	}
	return set, faults.Err()
}

func (s observedSet) get(name string) document.Value {
	if i, found := s.positions[name]; found {
		return s.objects[i]
	}
	return document.Value{}
}

func (s observedSet) pointer(name string) string {
	return "/observed/" + strconv.Itoa(s.positions[name])
}

// ownerUID returns the uid by which the resources know an XR, or "".
func (s observedSet) ownerUID(composite document.Value) string {
	for _, name := range s.names {
		for _, owner := range s.get(name).At(object.OwnersPath).Items() {
			if object.SameKind(owner, composite) && document.Equal(owner.Get("name"), composite.At(object.NamePath)) {
				return owner.Get("uid").Str()
			}
		}
	}
	return ""
}
