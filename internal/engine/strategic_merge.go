package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// strategicMerge patches the target as `kubectl patch --type strategic` would.
type strategicMerge struct {
	PatchInput
}

func compileStrategicMerge(budget *limit.Budget, spec document.Value) (Action, error) {
	input, err := compilePatchInput(budget, spec)
	return &strategicMerge{input}, err
}

func (m *strategicMerge) apply(e *execution) error {
	patch, err := m.get(e)
	if err != nil {
		return err
	}
	merged, err := e.scope.Merger.StrategicMerge(e.budget, e.target(), patch)
	if err != nil {
		return err
	}
	for _, loss := range merged.Losses {
		field := ""
		if m.Literal.Exists() {
			field = "/patch" + loss.Path.Pointer()
		}
		e.warn(fault.LossyMerge, field, loss.Message)
	}
	return e.replaceTarget(merged.Object, object.ManagedFieldsPath)
}
