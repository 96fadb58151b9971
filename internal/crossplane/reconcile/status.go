package reconcile

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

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
	conditions := mergeConditions(xr.At(object.ConditionsPath), r.compositeConditions()...)
	status = status.With("conditions", mergeConditions(status.Get("conditions"), conditions.Items()...))
	if types := r.claimConditionTypes(xr); types.Exists() {
		status = status.With("claimConditionTypes", types)
	}
	config := r.prune(r.Definition, identityOf(xr).With("status", status), "the XRD", r.desiredXR.OriginOf)
	if err := r.checkStatus(xr, config); err != nil {
		return xr, err
	}
	return r.applyStatus(xr, config)
}

// checkStatus fails if a function wrote a status that the XRD refuses.
func (r *reconcile) checkStatus(xr, config document.Value) error {
	if r.Definition == nil || !r.result.Composite.Desired.Get("status").IsSet() {
		return nil
	}
	status := pipeline.WithDefaults(config.Get("status"), xr.Get("status"))
	faults, err := r.violations(r.Definition, xr.With("status", status), r.desiredXR.OriginOf)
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
