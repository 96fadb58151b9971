package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// presentComposite returns the XR that Request.Present gives.
func (r *reconcile) presentComposite() (document.Value, error) {
	if r.Definition == nil {
		return r.Present(r.Composite, false), nil
	}
	defaulted, err := r.Definition.WithDefaults(r.budget.Limits, r.Composite)
	if err != nil {
		return defaulted, fault.Under("/composite", err)
	}
	return r.Present(defaulted, !r.definesV2(defaulted)), nil
}

// warnInsteadIfPresented turns a cluster's refusal of an XR into warnings, if Request.Present is set.
func (r *reconcile) warnInsteadIfPresented(err error) error {
	if err == nil || r.Present == nil {
		return err
	}
	refusal := fault.From(err)
	if refusal.Code != fault.SchemaViolation && refusal.Code != fault.StepFailed {
		return err
	}
	for _, d := range refusal.Diagnostics() {
		d.Severity = fault.SeverityWarning
		d.Message = "a cluster would refuse the XR: " + d.Message
		r.trace.Diagnostics.Add(d)
	}
	return nil
}
