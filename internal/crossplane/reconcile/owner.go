package reconcile

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// owner is what an XR puts on each of its resources.
type owner struct {
	manager, uid, namePrefix, namespace string
	labels, reference                   document.Value
}

func newOwner(xr document.Value) *owner {
	labels := object.Only(xr.At(object.LabelsPath), compositeLabel, claimNameLabel, claimNamespaceLabel)
	if labels.Get(claimNameLabel).Str() == "" || labels.Get(claimNamespaceLabel).Str() == "" {
		labels = object.Only(labels, compositeLabel)
	}
	yes := document.NewBool(true)
	uid := xr.At(object.UIDPath)
	reference := referenceTo(xr).Without("namespace")
	reference = reference.With("uid", uid).With("controller", yes).With("blockOwnerDeletion", yes)
	return &owner{
		manager:    composedManager + digest(object.Name(xr)+groupKind(xr)),
		uid:        uid.Str(),
		namePrefix: labels.Get(compositeLabel).Str() + "-",
		namespace:  object.Namespace(xr),
		labels:     labels,
		reference:  reference,
	}
}

// configFor returns what Crossplane applies: the desired resource with its metadata, and with no status.
func (o *owner) configFor(name string, desired, observed document.Value) document.Value {
	config := object.NamedAs(observed, desired)
	config.Remove(document.Keys("status"))
	for _, path := range []document.Path{object.LabelsPath, object.AnnotationsPath} {
		given := desired.At(path)
		if kept := asStringMap(given); given.IsSet() && !document.Identical(kept, given) {
			config.Set(path, kept)
		}
	}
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
