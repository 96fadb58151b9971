package reconcile

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const resourceNameAnnotation = "crossplane.io/composition-resource-name"

var resourceNamePath = document.Keys("metadata", "annotations", resourceNameAnnotation)

// ResourceName returns the name of the template that an observed resource came from, or "".
func ResourceName(obj document.Value) string { return obj.At(resourceNamePath).Str() }

// observedTree shares the observed resources out between the XR and the XRs that are nested in it.
type observedTree struct {
	// What the request says of its XR, before a reconcile makes up what is missing.
	xrIsNamed bool
	xrUID     string

	objects []document.Value
	top     []int                       // positions in objects
	nested  map[identity][]int          // by their XR
	uids    map[identity]string         // of the nested XRs
	ignored []document.Value            // those that a reconcile found not to be its own
	adopted map[identity]document.Value // the objects that some pass made its own
}

func (t *observedTree) adopt(obj document.Value) {
	if t.adopted == nil {
		t.adopted = map[identity]document.Value{}
	}
	t.adopted[identify(obj)] = obj
}

// identity tells an object from all others in a cluster, whatever its version.
type identity struct {
	groupKind, namespace, name string
}

func identify(obj document.Value) identity {
	return identity{groupKind: groupKind(obj), namespace: object.Namespace(obj), name: object.Name(obj)}
}

func newObservedTree(request *Request) *observedTree {
	tree := &observedTree{objects: request.Observed, top: make([]int, 0, len(request.Observed))}
	tree.xrIsNamed = object.Name(request.Composite) != "" || request.Claim.At(resourceRefPath).Get("name").Str() != ""
	tree.xrUID = request.Composite.At(object.UIDPath).Str()
	if len(request.Nested) > 0 {
		tree.nested = map[identity][]int{}
		tree.uids = map[identity]string{}
		for _, obj := range request.Observed {
			if ResourceName(obj) != "" && request.isComposed(obj) {
				tree.uids[identify(obj)] = obj.At(object.UIDPath).Str()
			}
		}
		delete(tree.uids, identify(request.Composite))
	}
	for i, obj := range request.Observed {
		if xr, found := tree.nestedOwnerOf(obj); found {
			tree.nested[xr] = append(tree.nested[xr], i)
		} else {
			tree.top = append(tree.top, i)
		}
	}
	return tree
}

// nestedOwnerOf finds an object's controller among the nested XRs. It is in the same namespace, or in none.
func (t *observedTree) nestedOwnerOf(obj document.Value) (identity, bool) {
	if len(t.uids) == 0 {
		return identity{}, false
	}
	controller := object.Controller(obj)
	for _, namespace := range []string{object.Namespace(obj), ""} {
		xr := identity{groupKind: groupKind(controller), namespace: namespace, name: controller.Get("name").Str()}
		if _, found := t.uids[xr]; found {
			return xr, true
		}
	}
	return identity{}, false
}

// positionsOf returns the positions of the resources that may be an XR's.
func (t *observedTree) positionsOf(xr document.Value, depth int) []int {
	if depth == 0 {
		return t.top
	}
	return t.nested[identify(xr)]
}

// ownerUID returns the uid by which the resources know an XR, or "".
func (t *observedTree) ownerUID(xr document.Value, depth int) string {
	for _, i := range t.positionsOf(xr, depth) {
		for _, owner := range t.objects[i].At(object.OwnersPath).Items() {
			if ResourceName(t.objects[i]) != "" && refersTo(owner, xr) {
				return owner.Get("uid").Str()
			}
		}
	}
	return ""
}

func refersTo(reference, obj document.Value) bool {
	return object.SameKind(reference, obj) && reference.Get("name").Str() == object.Name(obj)
}

// observedSet holds the composed resources of one XR, by the names of their templates.
type observedSet struct {
	names     []string
	objects   []document.Value // all that were observed
	positions map[string]int
}

func (s observedSet) get(name string) document.Value {
	if i, found := s.positions[name]; found {
		return s.objects[i]
	}
	return document.Value{}
}

func (s observedSet) pointer(name string) string { return observedPointer(s.positions[name]) }

func observedPointer(position int) string { return "/observed/" + strconv.Itoa(position) }

// observe finds the XR's resources: those that the pass starts from, and those that the caller sent.
func (r *reconcile) observe() (err error) {
	r.observed, err = r.resourcesIn(r.current, true)
	r.result.before = r.observed
	r.result.sent = r.observed
	if err == nil && r.isRepeated() {
		r.result.sent, err = r.resourcesIn(r.sent, false)
	}
	return err
}

func (r *reconcile) resourcesIn(tree *observedTree, isCurrent bool) (observedSet, error) {
	positions := tree.positionsOf(r.composite, r.depth)
	set := observedSet{names: make([]string, 0, len(positions)), objects: tree.objects, positions: make(map[string]int, len(positions))}
	var faults fault.List
	for _, i := range positions {
		obj := tree.objects[i]
		name := ResourceName(obj)
		if name == "" || r.hasOtherController(obj) {
			if isCurrent {
				r.ignore(obj, i)
			}
			continue
		}
		if _, taken := set.positions[name]; taken {
			faults.Add(fault.Invalid(observedPointer(i)+resourceNamePath.Pointer(),
				"%s has this name too; send the resources of one XR only", fault.Other(set.pointer(name))))
			continue
		}
		set.names = append(set.names, name)
		set.positions[name] = i
	}
	return set, faults.Err()
}

var definingKinds = []string{
	"Composition.apiextensions.crossplane.io", "CompositeResourceDefinition.apiextensions.crossplane.io", "Function.pkg.crossplane.io",
}

// ignore notes that an observed resource is not the XR's. The XR, its claim and what defines them may stand
// there unremarked, as they do when a whole folder is sent.
func (r *reconcile) ignore(obj document.Value, position int) {
	id := identify(obj)
	if id == identify(r.composite) || id == identify(r.claim) || slices.Contains(definingKinds, id.groupKind) {
		return
	}
	r.current.ignored = append(r.current.ignored, obj)
	if r.isRepeated() {
		return
	}
	reason := "it has another controller"
	if ResourceName(obj) == "" {
		reason = "it has no annotation " + resourceNameAnnotation
	}
	r.trace.Diagnostics.Add(fault.Note(fault.ObservedIgnored, observedPointer(position),
		"this %.80s is not taken for one of the XR's resources, since %s", object.Kind(obj), reason))
}

// hasOtherController goes by the uid where the caller gave the XR's, and otherwise by its name. An XR that was
// not even named by the caller cannot be told from another.
func (r *reconcile) hasOtherController(obj document.Value) bool {
	controller := object.Controller(obj)
	if !controller.Get("controller").IsTrue() {
		return false
	}
	if uid := controller.Get("uid").Str(); uid != "" && r.givenUID != "" {
		return uid != r.givenUID
	}
	return r.isNamed && !refersTo(controller, r.composite)
}
