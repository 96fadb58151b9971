package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// owner is what an XR puts on each of its resources.
type owner struct {
	manager, uid, namePrefix, namespace string
	labels, reference                   document.Value
}

func newOwner(xr document.Value) *owner {
	labels := only(xr.At(object.LabelsPath), compositeLabel, claimNameLabel, claimNamespaceLabel)
	if labels.Get(claimNameLabel).Str() == "" || labels.Get(claimNamespaceLabel).Str() == "" {
		labels = only(labels, compositeLabel)
	}
	yes := document.NewBool(true)
	return &owner{
		manager: composedManager + digest(object.Name(xr)+groupKind(xr)), uid: xr.At(object.UIDPath).Str(),
		namePrefix: labels.Get(compositeLabel).Str() + "-", namespace: object.Namespace(xr), labels: labels,
		reference: referenceTo(xr).Without("namespace").With("uid", xr.At(object.UIDPath)).With("controller", yes).With("blockOwnerDeletion", yes),
	}
}

// configFor returns what Crossplane applies: the desired resource with its metadata, and with no status.
func (o *owner) configFor(name string, desired, observed document.Value) document.Value {
	config := namedAs(observed, desired)
	config.Remove(document.Keys("status"))
	if observed.Exists() {
		config.Set(object.GenerateNamePath, document.NonEmptyString(observed.At(object.GenerateNamePath).Str()))
	}
	if config.Peek().At(object.NamePath).Str() == "" {
		prefix := cmp.Or(config.Peek().At(object.GenerateNamePath).Str(), o.namePrefix)
		config.Set(object.GenerateNamePath, document.NonEmptyString(prefix))
		config.Set(object.NamePath, document.NonEmptyString(composedName(prefix, o.uid, name)))
	}
	if o.namespace != "" {
		config.Set(object.NamespacePath, document.NonEmptyString(o.namespace))
	}
	config.Set(resourceNamePath, document.NonEmptyString(name))
	for key, value := range o.labels.Members() {
		config.Set(document.Keys("metadata", "labels", key), value)
	}
	config.Set(object.OwnersPath, withOwners(desired.At(object.OwnersPath), o.reference))
	return config.Value()
}

// withOwners sets owner references by uid.
func withOwners(list document.Value, references ...document.Value) document.Value {
	return setByKey(list, "uid", references, document.Equal)
}

// applyResource works out the resource's object. One that a cluster would refuse is invalid, and stays as it was.
func (r *reconcile) applyResource(resource *Resource, owner *owner) error {
	if resource.Status != Rendered {
		return nil
	}
	observed := r.observed.get(resource.Name)
	config := owner.configFor(resource.Name, resource.Desired, observed)
	crd := r.FindCRD(object.TypeOf(config))
	config = r.prune(crd, config, fmt.Sprintf("the CRD of resource %.80q", resource.Name), resource.writerOf)
	if err := cmp.Or(r.budget.Work(config.Size()+observed.Size()), r.budget.Grow(config.Size()-resource.Desired.Size(), 0)); err != nil {
		return err
	}
	obj, err := r.apply(resource, owner, config, crd)
	if resource.Errors, err = r.refusals(resource, crd, obj.Or(config), err); len(resource.Errors) > 0 {
		resource.Status, obj = Invalid, observed
	}
	resource.Object = obj
	return err
}

func (r *reconcile) apply(resource *Resource, owner *owner, config document.Value, crd *schema.Schema) (document.Value, error) {
	live := r.observed.get(resource.Name)
	if !object.SameKind(live, config) {
		live = document.Value{} // a template that changes its kind makes another object
	}
	applied, err := apply.ServerSide(r.budget, apply.Request{Live: live, Config: config, Manager: owner.manager, Force: true, Custom: crd.Custom(config)})
	if applied.ManagedFieldsMissing {
		r.warnOfManagedFields(r.observed.pointer(resource.Name), fmt.Sprintf("resource %.80q", resource.Name))
	}
	if !applied.SchemaMissing || !live.Exists() {
		return applied.Object, err
	}
	if path, found := findReplacedList(live.Without("metadata"), config, nil); found && !r.repeated {
		r.warn(fault.SchemaMissing, resource.writerOf(path),
			"no CRD is known for resource %.80q, so the list at %.200s is replaced whole; give its CRD to merge by key", resource.Name, path)
	}
	// Owner references merge by uid in every kind, which an apply with no schema cannot know.
	return applied.Object.WithAt(object.OwnersPath, withOwners(live.At(object.OwnersPath), config.At(object.OwnersPath).Items()...)), nil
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

// refusals returns why a cluster would refuse an object. The CRD explains it better than a failed apply does.
func (r *reconcile) refusals(resource *Resource, crd *schema.Schema, object document.Value, applyErr error) (faults []fault.Fault, err error) {
	if applyErr != nil && !isStepFailure(applyErr) {
		return nil, applyErr
	}
	if crd != nil {
		faults, err = r.violations(crd, object.Without("status"), resource.writerOf)
	}
	if len(faults) == 0 && applyErr != nil {
		faults = fault.From(applyErr).Faults
	}
	return faults, err
}
