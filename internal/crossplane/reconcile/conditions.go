package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

var conditionsPath = document.Keys("status", "conditions")

// The conditions that Crossplane sets. They have no lastTransitionTime, so that replies repeat.
func condition(conditionType, status, reason, message string) document.Value {
	return document.NewObject(document.TextField("type", conditionType), document.TextField("status", status),
		document.TextField("reason", reason), document.TextField("message", message))
}

func synced() document.Value    { return condition("Synced", "True", "ReconcileSuccess", "") }
func available() document.Value { return condition("Ready", "True", "Available", "") }

func waiting() document.Value {
	return condition("Ready", "False", "Waiting", "Claim is waiting for composite resource to become Ready")
}

// compositeConditions are an XR's Synced and Ready.
func compositeConditions(resources []*Resource) []document.Value {
	conditions := []document.Value{synced(), available()}
	if names := namesOf(resources, func(r *Resource) bool { return r.Status == Invalid }); names != "" {
		conditions[0] = condition("Synced", "False", "ReconcileError", "Unsynced resources: "+names)
	}
	if !allReady(resources) {
		conditions[1] = condition("Ready", "False", "Creating", "Unready resources: "+namesOf(resources, (*Resource).blocksReady))
	}
	return conditions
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
	if slices.Sort(names); len(names) > shown {
		return fmt.Sprintf("%s, and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

func findCondition(object document.Value, conditionType string) document.Value {
	for _, c := range object.At(conditionsPath).Items() {
		if c.Get("type").Str() == conditionType {
			return c
		}
	}
	return document.Value{}
}

func conditionStatus(object document.Value, conditionType string) string {
	if c := findCondition(object, conditionType); c.Exists() {
		return c.Get("status").Str()
	}
	return "Unknown"
}

func hasCondition(object document.Value, conditionType string) bool {
	return conditionStatus(object, conditionType) == "True"
}

// mergeConditions sets conditions by type. One that says what it said before stays as it was, time and all.
func mergeConditions(old document.Value, updates ...document.Value) document.Value {
	return setByKey(old, "type", updates, func(before, after document.Value) bool {
		return document.Equal(only(before, "status", "reason", "message"), only(after, "status", "reason", "message"))
	})
}
