package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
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

func (m *strategicMerge) apply(r *Run) error {
	patch, err := m.get(r)
	if err != nil {
		return err
	}
	merged, err := r.scope.Merger.StrategicMerge(r.budget, r.target(), patch)
	if err != nil {
		return err
	}
	return r.replaceTarget(merged, object.ManagedFieldsPath)
}
