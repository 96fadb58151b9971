package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// condition makes one of the conditions that Crossplane sets. It has no lastTransitionTime, so that replies repeat.
func condition(conditionType, status, reason, message string) document.Value {
	return document.NewObject(document.TextField("type", conditionType), document.TextField("status", status),
		document.TextField("reason", reason), document.TextField("message", message))
}

func synced() document.Value    { return condition("Synced", "True", "ReconcileSuccess", "") }
func deleting() document.Value  { return condition("Ready", "False", "Deleting", "") }
func available() document.Value { return condition("Ready", "True", "Available", "") }

func waiting() document.Value {
	return condition("Ready", "False", "Waiting", "Claim is waiting for composite resource to become Ready")
}

func paused() document.Value {
	return condition("Synced", "False", "ReconcilePaused", "Reconciliation (including deletion) is paused via the pause annotation")
}

// systemConditions are the types that only Crossplane may set.
var systemConditions = []string{"Ready", "Synced", "Healthy", "UpToDate", "Responsive"}

// compositeConditions are those of the functions, and then the XR's Synced and Ready.
func (r *reconcile) compositeConditions() []document.Value {
	var conditions []document.Value
	for _, c := range r.result.Conditions {
		if !slices.Contains(systemConditions, c.Type) {
			conditions = append(conditions, condition(c.Type, c.Status, c.Reason, c.Message).WithMarksOf(c.Marks))
		}
	}
	return append(conditions, r.syncedCondition(), r.readyCondition())
}

func (r *reconcile) syncedCondition() document.Value {
	if names := namesOf(r.result.Resources, func(r *Resource) bool { return r.Status == Invalid }); names != "" && !r.isInStandIn() {
		return condition("Synced", "False", "ReconcileError", "Unsynced resources: "+names)
	}
	return synced()
}

// readyCondition names no resource where a function decided.
func (r *reconcile) readyCondition() document.Value {
	switch {
	case r.result.Composite.Ready:
		return available()
	case r.desiredXR.Ready == pipeline.ReadyFalse && !r.composition.Classic:
		return condition("Ready", "False", "Creating", "")
	default:
		return condition("Ready", "False", "Creating", "Unready resources: "+namesOf(r.result.Resources, r.isUnready))
	}
}

// claimConditionTypes adds the types that functions want the claim to have to those that a status lists.
func (r *reconcile) claimConditionTypes(status document.Value) document.Value {
	listed := status.Get("claimConditionTypes")
	types := slices.Clone(listed.Items())
	known := map[string]bool{}
	for _, t := range types {
		known[t.Str()] = true
	}
	for _, c := range r.result.Conditions {
		if c.ToClaim && !known[c.Type] && !slices.Contains(systemConditions, c.Type) {
			known[c.Type] = true
			types = append(types, document.NewString(c.Type).MadeFrom(c.Marks.Get("type")))
		}
	}
	if r.crossplaneV2 || len(types) == 0 {
		return document.Value{}
	}
	return document.NewArray(types...)
}

// namesOf lists the first few names of some resources.
func namesOf(resources []*Resource, include func(*Resource) bool) string {
	const shown = 3
	var names []string
	for _, r := range resources {
		if include(r) {
			names = append(names, r.Name)
		}
	}
	slices.Sort(names)
	if len(names) > shown {
		return fmt.Sprintf("%s, and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	if len(names) == shown {
		names[shown-1] = "and " + names[shown-1]
	}
	return strings.Join(names, ", ")
}

// mergeConditions sets conditions by type. One that says what it said before stays as it was, time and all.
func mergeConditions(old document.Value, updates ...document.Value) document.Value {
	return setByKey(old, "type", updates, func(before, after document.Value) bool {
		differs := func(key string) bool { return before.Get(key).Str() != after.Get(key).Str() }
		was, is := before.Get("observedGeneration").Int(), after.Get("observedGeneration").Int()
		return !differs("status") && !differs("reason") && !differs("message") && (was == is || was == 0 || is == 0)
	})
}
