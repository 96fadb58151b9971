package preview

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// withUID gives a new XR the uid that crossplane render would, since its resources' names come from it.
func withUID(xr document.Value, observed []document.Value) document.Value {
	isControlled := func(resource document.Value) bool { return object.Controller(resource).Exists() }
	name := object.Name(xr)
	if name == "" || xr.At(object.UIDPath).IsSet() || slices.ContainsFunc(observed, isControlled) {
		return xr
	}
	apiVersion, kind := object.TypeOf(xr)
	seed := apiVersion + ", Kind=" + kind + "\x00" + object.Namespace(xr) + "\x00" + name
	return xr.WithAt(object.UIDPath, document.NewString(uuid.NewSHA1(uuid.Nil, []byte(seed)).String()))
}

// presented is an XR as crossplane render holds it before the pipeline runs.
type presented struct {
	given       document.Value // the user's own, with the XRD's defaults
	observed    document.Value // what the functions see
	legacy      bool
	composition string // its name, if the XR did not refer to it already
}

func present(request service.RenderRequest, defaulted document.Value, legacy bool) presented {
	p := presented{given: defaulted, legacy: legacy}
	xr := document.NewDraft(defaulted)
	xr.Set(document.Keys("metadata", "resourceVersion"), document.NewString("999"))

	name := object.Name(request.Composition)
	if defaulted.At(p.field("compositionRef")).Get("name").Str() != name {
		p.composition = name
	}
	xr.Set(p.field("compositionRef"), document.NewObject(document.TextField("name", name)))

	composed := slices.DeleteFunc(slices.Clone(request.Observed), func(resource document.Value) bool { return isTheXR(resource, defaulted) })
	if len(composed) > 0 {
		xr.Set(p.field("resourceRefs"), document.NewArray(p.referencesTo(composed)...))
	}

	responsive := condition{Type: "Responsive", Status: "True", Reason: "WatchCircuitClosed", Since: conditionTime}
	responsive.Generation = defaulted.Dig("metadata", "generation").Int()
	conditions, _ := readConditions(defaulted.Get("status"))
	xr.Set(conditionsPath, conditions.with(responsive).document())
	p.observed = xr.Value()
	return p
}

// field is the path of one of the fields that Crossplane keeps in an XR's spec.
func (p *presented) field(name string) document.Path {
	if p.legacy {
		return document.Keys("spec", name)
	}
	return document.Keys("spec", "crossplane", name)
}

func (p *presented) referencesTo(resources []document.Value) []document.Value {
	references := make([]document.Value, len(resources))
	for i, resource := range resources {
		apiVersion, kind := object.TypeOf(resource)
		namespace := ""
		if object.Namespace(p.given) == "" {
			namespace = object.Namespace(resource)
		}
		references[i] = document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind),
			document.TextField("name", object.Name(resource)), document.TextField("namespace", namespace))
	}
	return references
}

// reconciled is what is left of the XR in the stand-in cluster: its name, its references and its new status.
func (p *presented) reconciled(result *reconcile.Result, applied []document.Value) document.Value {
	references := p.referencesTo(applied)
	sortKey := func(reference document.Value) string {
		return reference.Get("apiVersion").Str() + reference.Get("kind").Str() + reference.Get("name").Str() + reference.Get("namespace").Str()
	}
	slices.SortStableFunc(references, func(a, b document.Value) int { return strings.Compare(sortKey(a), sortKey(b)) })

	xr := document.NewDraft(pick(result.Composite.Object, "apiVersion", "kind", "metadata.name", "metadata.namespace"))
	xr.Set(p.field("resourceRefs"), document.NewArray(references...))
	xr.Set(document.Keys("status"), p.status(result))
	return withFixedTimes(xr.Value())
}

func (p *presented) status(result *reconcile.Result) document.Value {
	status := result.Composite.Desired.Get("status")
	conditions, _ := readConditions(status)
	before, _ := readConditions(p.observed.Get("status"))
	conditions = conditions.with(before...)
	for _, c := range result.Conditions {
		if slices.Contains(systemConditions, c.Type) {
			continue
		}
		conditions = conditions.with(condition{Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message})
		if c.ToClaim && p.legacy {
			status = withClaimCondition(status, c.Type)
		}
	}
	synced := condition{Type: "Synced", Status: "True", Reason: "ReconcileSuccess"}
	return status.With("conditions", conditions.with(synced, readiness(result)).document())
}

func withClaimCondition(status document.Value, conditionType string) document.Value {
	types := status.Get("claimConditionTypes").Items()
	if slices.ContainsFunc(types, func(known document.Value) bool { return known.Str() == conditionType }) {
		return status
	}
	return status.With("claimConditionTypes", document.NewArray(append(types, document.NewString(conditionType))...))
}

func readiness(result *reconcile.Result) condition {
	unready := unreadyNames(result)
	marked := result.Composite.Readiness
	switch {
	case marked == pipeline.ReadyTrue, marked == pipeline.ReadyUnspecified && len(unready) == 0:
		return condition{Type: "Ready", Status: "True", Reason: "Available"}
	case marked == pipeline.ReadyFalse:
		return condition{Type: "Ready", Status: "False", Reason: "Creating"}
	default:
		return condition{Type: "Ready", Status: "False", Reason: "Creating", Message: "Unready resources: " + firstFew(unready)}
	}
}

func unreadyNames(result *reconcile.Result) []string {
	var names []string
	for _, resource := range desiredByName(result) {
		if !resource.Ready {
			names = append(names, resource.Name)
		}
	}
	return names
}

// pick returns some fields of an object, each given as keys with dots between them.
func pick(from document.Value, fields ...string) document.Value {
	picked := document.NewDraft(document.NewObject())
	for _, field := range fields {
		path := document.Keys(strings.Split(field, ".")...)
		picked.Set(path, from.At(path))
	}
	return picked.Value()
}
