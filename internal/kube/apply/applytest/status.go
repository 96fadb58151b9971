package applytest

import (
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// ConflictsIn returns the conflicts in Kubernetes' refusal of an apply.
func ConflictsIn(status metav1.Status) []fault.FieldConflict {
	if status.Reason != metav1.StatusReasonConflict || status.Details == nil {
		return nil
	}
	conflicts := make([]fault.FieldConflict, len(status.Details.Causes))
	for i, cause := range status.Details.Causes {
		quoted, _ := strconv.QuotedPrefix(strings.TrimPrefix(cause.Message, "conflict with "))
		conflicts[i].Manager, _ = strconv.Unquote(quoted)
		conflicts[i].Path = cause.Field
	}
	return conflicts
}

// OutcomeOf is the Outcome of one of our applies.
func OutcomeOf(err error) string {
	if err == nil {
		return Outcome(false, nil)
	}
	return Outcome(true, fault.From(err).Conflicts)
}
