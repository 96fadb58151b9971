package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/crd"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// applyResources stores the resources as Crossplane would, and reconciles those that are XRs.
func (r *reconcile) applyResources() error {
	if !r.needsObjects() && len(r.Nested) == 0 {
		return nil
	}
	r.result.owner = newOwner(r.composite)
	err := r.eachRendered(func(resource *Resource) error {
		if !r.needsObjects() && !r.isComposed(resource.Desired) {
			return nil
		}
		return fault.Under(resource.pointer(), r.applyResource(resource))
	})
	if err != nil {
		return err
	}
	r.abandonIfRefused()
	err = r.eachRendered(r.renderNested)
	r.warnOfSharedObjects()
	return err
}

func (r *reconcile) eachRendered(do func(*Resource) error) error {
	for _, resource := range r.result.Resources {
		if resource.Status != Rendered {
			continue
		}
		if err := do(resource); err != nil {
			return fault.About(fmt.Sprintf("resource %.80q", resource.Name), err)
		}
	}
	return nil
}

// application is one resource on its way into the cluster.
type application struct {
	*Resource
	definition *schema.Schema // nil if the kind is not built in, and no CRD or XRD is known
	config     document.Value // what Crossplane sends, but for any status
	live       document.Value // Absent if the object is new
	adopted    document.Value // live, if that is not one of the XR's resources yet
}

// applyResource works out the resource's object. One that a cluster would refuse is invalid, and stays as it was.
func (r *reconcile) applyResource(resource *Resource) error {
	observed := r.observed.get(resource.Name)
	a := &application{Resource: resource, config: r.result.owner.configFor(resource.Name, resource.Desired, observed)}
	r.warnOfOverrides(resource, a.config)
	resource.reference = r.resourceRef(a.config)
	a.definition = cmp.Or(r.FindCRD(object.TypeOf(a.config)), schema.BuiltIn(object.TypeOf(a.config)))
	if scopeOf(a.definition, a.config) == crd.ClusterScope {
		a.config = a.config.WithAt(object.NamespacePath, document.Value{})
	}
	if r.composition.Classic { // Crossplane 1 does not use server-side apply, so a cluster prunes
		a.config = r.prune(a.definition, a.config, fmt.Sprintf("the CRD of resource %.80q", resource.Name), resource.writerOf)
	}
	resource.Unchecked = a.definition == nil
	sent := a.config.With("status", resource.Desired.Get("status"))
	if r.isRepeated() && observed.Exists() && document.Equal(r.appliedBefore[identify(observed)], sent) {
		resource.Object = observed // which spares a settling render most of its applies
		r.applied[identify(observed)] = sent
		return r.budget.Work(sent.Size())
	}
	a.live = r.findLive(a, observed)
	if err := r.budget.Work(a.config.Size() + a.live.Size()); err != nil {
		return err
	}
	if err := r.budget.Grow(a.config.Size()-resource.Desired.Size(), 0); err != nil {
		return err
	}

	diagnostics := len(r.trace.Diagnostics.All())
	obj, err := r.admitResource(a)
	resource.Object = obj
	for i, f := range resource.Errors {
		resource.Errors[i] = withoutSecretKey(f, a.definition, resource.Desired)
	}
	if r.Settle && len(resource.Errors) == 0 && len(r.trace.Diagnostics.All()) == diagnostics {
		r.applied[identify(obj)] = sent
	}
	if len(resource.Errors) > 0 {
		resource.Status = Invalid
		resource.Object = observed
	} else if a.adopted.Exists() {
		r.sent.adopt(a.adopted)
	}
	return err
}

// findLive returns the object that the apply goes to.
func (r *reconcile) findLive(a *application, observed document.Value) document.Value {
	if object.SameKind(observed, a.config) {
		return observed
	}
	if observed.Exists() {
		r.warnAt(fault.Orphaned, a.writerOf(object.KindPath), "resource %.80q changes its kind, so Crossplane makes a new object, and leaves the %.80s behind until the XR is deleted",
			a.Name, groupKind(observed))
	}
	if object.Name(a.Desired) == "" {
		return document.Value{}
	}
	a.adopted = r.cluster.Get(pipeline.Selector{Type: pipeline.TypeOf(a.config), Namespace: object.Namespace(a.config), Name: object.Name(a.config)})
	return a.adopted
}

func (r *reconcile) apply(a *application, config document.Value) (document.Value, error) {
	live := a.live
	applied, err := apply.ServerSide(r.budget, apply.Request{Live: live, Config: config, Manager: r.result.owner.manager, Force: true, Custom: a.definition.Custom(config)})
	if applied.ManagedFieldsMissing && !a.adopted.Exists() {
		r.warnOfManagedFields(r.observed.pointer(a.Name), fmt.Sprintf("resource %.80q", a.Name))
	}
	if !applied.SchemaMissing || !live.Exists() {
		return applied.Object, err
	}
	if path, found := findReplacedList(live.Without("metadata"), config, nil); found && !r.isRepeated() {
		r.warnAt(fault.SchemaMissing, a.writerOf(path),
			"no CRD is known for resource %.80q, so the list at %.200s is replaced whole; give its CRD to merge by key", a.Name, secret.ShownPath(config, path))
	}
	// Owner references merge by uid in every kind, which an apply with no schema cannot know.
	owners := withOwners(live.At(object.OwnersPath), config.At(object.OwnersPath).Items()...)
	if document.Equal(owners, applied.Object.At(object.OwnersPath)) {
		return applied.Object, nil
	}
	return applied.Object.WithAt(object.OwnersPath, owners), nil
}

// findReplacedList finds a list that loses an item which a merge by key might have kept.
func findReplacedList(live, config document.Value, path document.Path) (document.Path, bool) {
	if config.Kind() == document.Array {
		kept := document.NewSet(config.Items())
		return path, slices.ContainsFunc(live.Items(), func(item document.Value) bool { return !kept.Has(item) })
	}
	for key, value := range config.Members() {
		if old := live.Get(key); old.IsContainer() {
			if found, replaced := findReplacedList(old, value, append(path, document.Key(key))); replaced {
				return found, true
			}
		}
	}
	return nil, false
}
