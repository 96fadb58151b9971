package reconcile

import (
	"slices"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/provider"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// crossplane render runs a reconcile against a stand-in for a cluster, which checks, prunes and merges nothing.

// StandIn is what only a render against the stand-in has.
type StandIn struct {
	Given    document.Value // the XR of the request, with the XRD's defaults
	Selected string         // the Composition's name, unless the XR referred to it already
	Refused  bool           // a cluster would refuse the XR, and the warnings say why
	Fails    bool           // crossplane render fails too, since Crossplane itself refuses a resource
}

func (r *reconcile) isInStandIn() bool { return r.standIn != nil && r.depth == 0 }

// storeInStandIn returns the XR as the stand-in hands it to the pipeline.
func (r *reconcile) storeInStandIn() (document.Value, error) {
	given, err := r.Definition.WithDefaults(r.budget.Limits, r.Composite)
	if err != nil {
		return given, fault.Under("/composite", err)
	}
	r.standIn.Given = given
	r.crossplaneV2 = r.Definition == nil || r.definesV2(given)
	r.composite = given
	xr := document.NewDraft(given)
	xr.Set(document.Keys("metadata", "resourceVersion"), document.NewString("999"))

	name := r.composition.metadata.Get("name").Str()
	if given.At(r.crossplaneField("compositionRef")).Get("name").Str() != name {
		r.standIn.Selected = name
	}
	xr.Set(r.crossplaneField("compositionRef"), document.NewObject(document.TextField("name", name)))

	var references []document.Value
	for _, obj := range r.Observed {
		if !refersTo(referenceTo(obj), given) {
			references = append(references, r.resourceRef(obj))
		}
	}
	if len(references) > 0 {
		xr.Set(r.crossplaneField("resourceRefs"), document.NewArray(references...))
	}

	responsive := condition("Responsive", "True", "WatchCircuitClosed", "").
		With("lastTransitionTime", fixedTime).With("observedGeneration", given.Dig("metadata", "generation"))
	xr.Set(object.ConditionsPath, asRead(mergeConditions(given.At(object.ConditionsPath), responsive), document.Value{}))
	return xr.Value(), nil
}

// leftInStandIn is what the last write leaves of the XR: its name, its references and its new status.
func (r *reconcile) leftInStandIn() document.Value {
	xr := r.withReferences(identityOf(r.composite))
	return xr.With("status", r.newStatus(r.result.Composite.Desired.Get("status")))
}

// warnInsteadInStandIn turns a cluster's refusal of an XR into warnings.
func (r *reconcile) warnInsteadInStandIn(err error) error {
	if err == nil || r.standIn == nil {
		return err
	}
	refusal := fault.From(err)
	if refusal.Code != fault.SchemaViolation && refusal.Code != fault.StepFailed {
		return err
	}
	r.standIn.Refused = true
	for _, d := range refusal.Diagnostics() {
		d.Severity = fault.SeverityWarning
		d.Message = "a cluster would refuse the XR: " + d.Message
		r.trace.Diagnostics.Add(d)
	}
	return nil
}

// fixedTime is what crossplane render puts in every condition, so that its output repeats.
var fixedTime = document.NewString(provider.Time)

// WithFixedTimes rewrites the conditions of an object that has a status as crossplane render prints them.
func WithFixedTimes(obj document.Value) document.Value {
	conditions := obj.At(object.ConditionsPath)
	if obj.Get("status").Kind() != document.Object || conditions.IsSet() && conditions.Kind() != document.Array {
		return obj
	}
	return obj.WithAt(object.ConditionsPath, asRead(conditions, fixedTime))
}

// asRead keeps the fields of conditions that survive Crossplane's reading. If since exists, it is the time of each.
func asRead(conditions, since document.Value) document.Value {
	if conditions.Len() == 0 {
		return document.NewNull()
	}
	items := slices.Clone(conditions.Items())
	for i, c := range items {
		text := func(key string) document.Member { return document.Field(key, document.NewString(c.Get(key).Str())) }
		items[i] = document.NewObject(text("type"), text("status"), document.Field("lastTransitionTime", since.Or(timeOf(c))),
			text("reason"), document.TextField("message", c.Get("message").Str()))
		if generation := c.Get("observedGeneration").Int(); generation != 0 {
			items[i] = items[i].With("observedGeneration", document.NewInt(generation))
		}
		items[i] = items[i].WithMarksOf(c)
	}
	return document.NewArray(items...)
}

func timeOf(condition document.Value) document.Value {
	t, _ := time.Parse(time.RFC3339, condition.Get("lastTransitionTime").Str())
	if t.IsZero() {
		return document.NewNull()
	}
	return document.NewString(t.UTC().Format(time.RFC3339))
}
