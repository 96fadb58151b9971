package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const compositeLabel = "crossplane.io/composite"

var compositeLabelPath = document.Keys("metadata", "labels", compositeLabel)

// prepareComposite makes the XR what the pipeline would find in a cluster.
func (r *reconcile) prepareComposite() error {
	xr, err := r.admitComposite()
	if err != nil {
		return err
	}
	if err := r.composition.checkComposes(xr); err != nil {
		return err
	}
	r.crossplaneV2 = xr.Dig("spec", "crossplane").Exists() || r.definesV2(xr)
	r.composite = r.withSecretReference(r.identified(xr))
	return nil
}

// admitComposite checks the XR only once its claim has been applied, which may put it right.
func (r *reconcile) admitComposite() (document.Value, error) {
	if !r.Claim.IsSet() {
		return r.admit(r.Composite, "/composite")
	}
	if !r.Composite.IsSet() {
		return r.syncClaim(document.Value{})
	}
	if r.Composite.Get("kind").Str() != r.DefinedKind {
		return r.Composite, fault.Invalid("/composite/kind", "kind must be %.80s, which the definition defines", r.DefinedKind)
	}
	xr, err := r.syncClaim(r.pruneSent(r.Composite, "/composite"))
	if isStepFailure(err) { // the XRD explains a field of the wrong type better than the apply does
		_, violation := r.admit(r.Composite, "/composite")
		err = cmp.Or(violation, err)
	}
	if err != nil {
		return xr, err
	}
	return r.admit(xr, "/composite")
}

func (c *Composition) checkComposes(xr document.Value) error {
	if apiVersion, kind := object.TypeOf(xr); c.Kind != "" && (kind != c.Kind || object.Group(apiVersion) != object.Group(c.APIVersion)) {
		return fault.Invalid("/composition/spec/compositeTypeRef", "the Composition is for %.80s of %.80s, and the XR is of another kind", c.Kind, c.APIVersion)
	}
	return nil
}

func (r *reconcile) definesV2(xr document.Value) bool {
	spec, _ := r.Definition.Shape(object.TypeOf(xr)).Child(document.Key("spec"))
	crossplane, _ := spec.Child(document.Key("crossplane"))
	return slices.Contains(crossplane.Keys(), "resourceRefs")
}

// identified gives an XR the name, uid and label that it would have by the time that it is composed.
func (r *reconcile) identified(xr document.Value) document.Value {
	if object.Name(xr) == "" {
		prefix := cmp.Or(xr.At(object.GenerateNamePath).Str(), strings.ToLower(xr.Get("kind").Str())+"-")
		xr = xr.WithAt(object.NamePath, document.NonEmptyString(generatedName(prefix, seedOf(xr))))
	}
	if xr.At(object.UIDPath).Str() == "" {
		xr = xr.WithAt(object.UIDPath, document.NonEmptyString(cmp.Or(r.observed.ownerUID(xr), generatedUID(xr))))
	}
	if xr.At(compositeLabelPath).Str() == "" {
		xr = xr.WithAt(compositeLabelPath, xr.At(object.NamePath))
	}
	return xr
}

// withSecretReference follows the Composition's writeConnectionSecretsToNamespace.
func (r *reconcile) withSecretReference(xr document.Value) document.Value {
	if r.crossplaneV2 || r.composition.secretNamespace == "" || xr.At(secretReferencePath).IsSet() {
		return xr
	}
	return xr.WithAt(secretReferencePath,
		document.NewObject(document.Field("name", xr.At(object.UIDPath)), document.TextField("namespace", r.composition.secretNamespace)))
}

// updateComposite returns the XR with its references to the resources and its new status.
func (r *reconcile) updateComposite() (document.Value, error) {
	refsPath := document.Keys("spec", "resourceRefs")
	if r.crossplaneV2 {
		refsPath = document.Keys("spec", "crossplane", "resourceRefs")
	}
	xr, err := r.applyToComposite(r.composite, identityOf(r.composite).WithAt(refsPath, r.resourceRefs()))
	if err != nil {
		return xr, err
	}
	status := r.result.Composite.Desired.Get("status")
	conditions := mergeConditions(status.Get("conditions"), mergeConditions(xr.At(conditionsPath), compositeConditions(r.result.Resources)...).Items()...)
	config := r.prune(r.Definition, identityOf(xr).With("status", status.With("conditions", conditions)), "the XRD", r.writerOfStatus)
	if err := r.checkStatus(xr, config); err != nil {
		return xr, err
	}
	return r.applyStatus(xr, config)
}

func (r *reconcile) resourceRefs() document.Value {
	var refs []document.Value
	for _, resource := range r.result.Resources {
		if ref := referenceTo(resource.Object); ref.Len() > 0 && object.Namespace(r.composite) != "" {
			refs = append(refs, ref.Without("namespace"))
		} else if ref.Len() > 0 {
			refs = append(refs, ref)
		}
	}
	slices.SortFunc(refs, func(a, b document.Value) int { return strings.Compare(sortKey(a), sortKey(b)) })
	return document.NewArray(refs...)
}

func sortKey(ref document.Value) string {
	return ref.Get("apiVersion").Str() + ref.Get("kind").Str() + ref.Get("name").Str() + ref.Get("namespace").Str()
}

func (r *reconcile) writerOfStatus(path document.Path) string {
	if entry := trace.LastWriter(r.run.Trace().Entries, trace.Source, path); entry != nil {
		return entry.Step.Pointer
	}
	return ""
}

// checkStatus fails if a patch wrote a status that the XRD refuses.
func (r *reconcile) checkStatus(xr, config document.Value) error {
	if r.Definition == nil || !r.result.Composite.Desired.Get("status").IsSet() {
		return nil
	}
	faults, err := r.violations(r.Definition, xr.With("status", withDefaults(config.Get("status"), xr.Get("status"))), r.writerOfStatus)
	faults = slices.DeleteFunc(faults, func(f fault.Fault) bool { return !strings.HasPrefix(f.Pointer, "/status") })
	if err != nil || len(faults) == 0 {
		return err
	}
	for i := range faults {
		faults[i] = NamingWriter(faults[i])
	}
	return fault.Under("/composite", &fault.Error{Code: fault.SchemaViolation, Faults: faults})
}

func (r *reconcile) applyToComposite(live, config document.Value) (document.Value, error) {
	applied, err := apply.ServerSide(r.budget, apply.Request{
		Live: live, Config: config, Manager: compositeManager, Force: true, Custom: r.Definition.Custom(config),
	})
	return applied.Object, fault.Under("/composite", fault.About("updating the XR", err))
}

// applyStatus applies through the status subresource, where a manager is another owner than it is on the
// rest of the object: so the status and its owners are taken out, applied to, and put back.
func (r *reconcile) applyStatus(xr, config document.Value) (document.Value, error) {
	var owners, statusOwners []document.Value
	for _, entry := range xr.At(object.ManagedFieldsPath).Items() {
		if entry.Get("subresource").Str() == "status" {
			statusOwners = append(statusOwners, entry.Without("subresource"))
		} else {
			owners = append(owners, entry)
		}
	}
	live := identityOf(xr).With("status", xr.Get("status")).WithAt(object.ManagedFieldsPath, document.NewArray(statusOwners...))
	applied, err := r.applyToComposite(live, config)
	for _, entry := range applied.At(object.ManagedFieldsPath).Items() {
		owners = append(owners, entry.With("subresource", document.NewString("status")))
	}
	return xr.With("status", applied.Get("status")).WithAt(object.ManagedFieldsPath, document.NewArray(owners...)), err
}
