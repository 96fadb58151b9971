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
	if r.abandonedAt != nil {
		return r.abandonedComposite()
	}
	xr, err := r.applyToComposite(r.composite, r.withReferences(identityOf(r.composite)))
	if err != nil {
		return xr, err
	}
	config := identityOf(xr).With("status", r.newStatus(xr.Get("status")))
	if r.composition.Classic {
		config = r.prune(r.Definition, config, "the XRD", r.desiredXR.OriginOf)
	}
	if err := r.checkStatus(xr, config); err != nil {
		return xr, err
	}
	if xr, err = r.applyStatus(xr, config); err != nil {
		r.failedOnMadeUp = r.excusedStatus
		return xr, err
	}
	// Crossplane sets conditions by an update, so nothing is left of the ones that they replace.
	conditions := setByKey(xr.At(object.ConditionsPath), "type", config.At(object.ConditionsPath).Items(), document.Equal)
	return xr.WithAt(object.ConditionsPath, conditions), nil
}

// newStatus is what the functions and Crossplane write. stored is the status whose claimConditionTypes it adds to.
func (r *reconcile) newStatus(stored document.Value) document.Value {
	status := r.result.Composite.Desired.Get("status")
	conditions := mergeConditions(status.Get("conditions"), r.composite.At(object.ConditionsPath).Items()...)
	status = status.With("conditions", mergeConditions(conditions, r.compositeConditions()...))
	if types := r.claimConditionTypes(stored); types.Exists() {
		status = status.With("claimConditionTypes", types)
	}
	return status
}

// checkStatus fails if the API server would refuse what the functions wrote. It is sent all of the desired XR, and
// though it keeps only the status, it must know every field.
func (r *reconcile) checkStatus(xr, config document.Value) error {
	if r.Definition == nil {
		return nil
	}
	desired := r.result.Composite.Desired
	var faults []fault.Fault
	if desired.Get("status").IsSet() {
		updated := xr.With("status", pipeline.WithDefaults(config.Get("status"), xr.Get("status")))
		violations, err := r.violations(r.Definition, xr, updated, r.desiredXR.OriginOf)
		if err != nil {
			return err
		}
		violations = slices.DeleteFunc(violations, func(f fault.Fault) bool { return !strings.HasPrefix(f.Pointer, "/status") })
		found := len(violations)
		faults = r.withoutMadeUp(violations, updated, r.desiredXR.OriginOf, r.hasMadeUpValue)
		r.excusedStatus = len(faults) < found
	}
	if !r.composition.Classic {
		var refused refusals
		refused.checkDeclared(r.Definition, pipeline.Merge(desired, identityOf(xr)), "the XRD")
		faults = refused.addTo(faults, desired, r.desiredXR.OriginOf)
	}
	if len(faults) == 0 && desired.Get("spec").IsSet() && !r.composition.Classic { // the apply knows their types
		_, err := r.applyToComposite(document.Value{}, identityOf(xr).With("spec", desired.Get("spec")))
		return err
	}
	if len(faults) == 0 {
		return nil
	}
	for i := range faults {
		faults[i] = NamingWriter(withoutSecretKey(faults[i], r.Definition, desired))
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
