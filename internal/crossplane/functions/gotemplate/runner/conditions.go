package runner

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The types have names because Crossplane's do: eq takes such a value, and upper does not.
type (
	conditionType   string
	conditionStatus string
	conditionReason string
)

// condition has the fields of Crossplane's Condition, in its order, since a template can print it whole.
type condition struct {
	Type               conditionType   `json:"type"`
	Status             conditionStatus `json:"status"`
	LastTransitionTime metav1.Time     `json:"lastTransitionTime"`
	Reason             conditionReason `json:"reason"`
	Message            string          `json:"message,omitempty"`
	ObservedGeneration int64           `json:"observedGeneration,omitempty"`
}

func getResourceCondition(r *run, args arguments) (any, error) {
	wanted := conditionType(args.text(0))
	conditions, ok, err := r.conditionsAt(args.dict(1), "resource", "status")
	if !ok && err == nil {
		conditions, _, err = r.conditionsAt(args.dict(1), "status")
	}
	for _, c := range conditions {
		if c.Type == wanted {
			return c, nil
		}
	}
	return condition{Type: wanted, Status: "Unknown"}, err
}

// conditionsAt reads the conditions of a status. It reports false if there is no status, or any part is malformed.
func (r *run) conditionsAt(resource dict, keys ...string) ([]condition, bool, error) {
	value, found, err := r.valueAt(resource, keys...)
	status, isDict := value.(dict)
	if err != nil || !isDict {
		return nil, found && value == nil, err
	}
	items, ok, err := copyAt[[]any](r, status, "conditions")
	if _, has := status["conditions"]; err != nil || has && !ok {
		return nil, false, err
	}
	conditions := make([]condition, len(items))
	for i, item := range items {
		fields, err := r.element(r.secrets.reveal(item))
		if err != nil {
			return nil, false, err
		}
		if copied, isDict := fields.(dict); isDict {
			for key, value := range copied {
				copied[key] = r.secrets.reveal(value)
			}
		}
		if !conditions[i].fill(orNil(fields)) {
			return nil, false, nil
		}
	}
	return conditions, true, nil
}

func (c *condition) fill(value any) bool {
	ok := true
	fields := optional[dict](value, &ok)
	c.Type = conditionType(optional[string](fields["type"], &ok))
	c.Status = conditionStatus(optional[string](fields["status"], &ok))
	c.Reason = conditionReason(optional[string](fields["reason"], &ok))
	c.Message = optional[string](fields["message"], &ok)
	c.ObservedGeneration = optional[int64](fields["observedGeneration"], &ok)
	if since := fields["lastTransitionTime"]; since != nil {
		parsed, err := time.Parse(time.RFC3339, optional[string](since, &ok))
		c.LastTransitionTime.Time = parsed.UTC()
		return ok && err == nil
	}
	return ok
}

// optional returns a value that may be null. If it is of another type, it clears ok.
func optional[T any](value any, ok *bool) T {
	typed, isT := value.(T)
	if !isT && value != nil {
		*ok = false
	}
	return typed
}
