package object

import "github.com/patchbay-dev/patchbay/internal/document"

// ConditionsPath is where an object keeps its conditions.
var ConditionsPath = document.Keys("status", "conditions")

// ConditionStatus returns the status of an object's first condition of a type, which is Unknown if there is none.
func ConditionStatus(v document.Value, conditionType string) string {
	for _, condition := range v.At(ConditionsPath).Items() {
		if condition.Get("type").Str() == conditionType {
			return condition.Get("status").Str()
		}
	}
	return "Unknown"
}

// HasCondition reports whether an object's condition of a type is true.
func HasCondition(v document.Value, conditionType string) bool {
	return ConditionStatus(v, conditionType) == "True"
}
