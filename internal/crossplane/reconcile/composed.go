package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/crd"
)

// applyResource works out the resource's object. One that a cluster would refuse is invalid, and stays as it was.
func (r *reconcile) applyResource(resource *Resource, owner *owner) error {
	observed := r.observed.get(resource.Name)
	config := owner.configFor(resource.Name, resource.Desired, observed)
	r.warnOfOverrides(resource, config)
	definition := r.FindCRD(object.TypeOf(config))
	if scopeOf(definition, config) == crd.ClusterScope {
		config = config.WithAt(object.NamespacePath, document.Value{})
	}
	config = r.prune(definition, config, fmt.Sprintf("the CRD of resource %.80q", resource.Name), resource.writerOf)
	if err := r.budget.Work(config.Size() + observed.Size()); err != nil {
		return err
	}
	if err := r.budget.Grow(config.Size()-resource.Desired.Size(), 0); err != nil {
		return err
	}

	obj, applyErr := r.apply(resource, owner, config, definition)
	if applyErr != nil && !isStepFailure(applyErr) {
		return applyErr
	}
	faults, err := r.refusalsOf(resource, definition, obj.Or(config))
	if len(faults) == 0 && applyErr != nil { // a CRD explains a refusal better than a failed apply does
		faults = fault.From(applyErr).Faults
	}
	resource.Object = obj
	if len(faults) > 0 {
		resource.Status = Invalid
		resource.Errors = faults
		resource.Object = observed
	}
	return err
}

// isStepFailure tells a failure on the documents at hand from a limit, which ends the whole request.
func isStepFailure(err error) bool { return err != nil && fault.From(err).Code == fault.StepFailed }

func (r *reconcile) apply(resource *Resource, owner *owner, config document.Value, definition *schema.Schema) (document.Value, error) {
	live := r.observed.get(resource.Name)
	if !object.SameKind(live, config) {
		live = document.Value{} // a template that changes its kind makes another object
	}
	applied, err := apply.ServerSide(r.budget, apply.Request{Live: live, Config: config, Manager: owner.manager, Force: true, Custom: definition.Custom(config)})
	if applied.ManagedFieldsMissing {
		r.warnOfManagedFields(r.observed.pointer(resource.Name), fmt.Sprintf("resource %.80q", resource.Name))
	}
	if !applied.SchemaMissing || !live.Exists() {
		return applied.Object, err
	}
	if path, found := findReplacedList(live.Without("metadata"), config, nil); found && !r.isRepeated() {
		r.warnAt(fault.SchemaMissing, resource.writerOf(path),
			"no CRD is known for resource %.80q, so the list at %.200s is replaced whole; give its CRD to merge by key", resource.Name, path)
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

// refusalsOf returns why Crossplane or the API server would refuse an object.
func (r *reconcile) refusalsOf(resource *Resource, definition *schema.Schema, obj document.Value) (faults []fault.Fault, err error) {
	if definition != nil {
		faults, err = r.violations(definition, obj.Without("status"), resource.writerOf)
	}
	var refused refusals
	refused.checkMetadata(obj)
	refused.checkDefined(obj, kindOf(definition, obj))
	r.checkScope(&refused, obj, definition)
	r.checkController(&refused, resource, obj)
	return refused.addTo(faults, obj, resource.writerOf), err
}

// checkController holds a resource to the rule that an object has one controller, which must be the XR.
func (r *reconcile) checkController(list *refusals, resource *Resource, obj document.Value) {
	for i, reference := range resource.Desired.At(object.OwnersPath).Items() {
		if reference.Get("controller").IsTrue() && !document.Equal(reference.Get("uid"), r.composite.At(object.UIDPath)) {
			list.add(append(slices.Clip(object.OwnersPath), document.Index(i)), "names a controller, and only the XR may be that")
		}
	}
	if r.observed.get(resource.Name).Exists() || object.Name(resource.Desired) == "" {
		return
	}
	existing := r.cluster.Get(pipeline.Selector{Type: pipeline.TypeOf(obj), Namespace: object.Namespace(obj), Name: object.Name(obj)})
	if r.hasOtherController(existing) {
		list.add(object.NamePath, "is that of an object which has another controller, of kind %.80s", object.Kind(object.Controller(existing)))
	}
}
