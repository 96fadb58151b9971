package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// serverSideApply applies its patch to the target as the API server would.
type serverSideApply struct {
	PatchInput
	manager string
	force   bool
}

type applySettings struct {
	patchSettings
	Manager string `json:"manager"`
	Force   bool   `json:"force"`
}

func compileServerSideApply(budget *limit.Budget, spec document.Value) (Action, error) {
	settings := applySettings{Manager: "patchbay"}
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	input, err := settings.compile(budget)
	return &serverSideApply{PatchInput: input, manager: settings.Manager, force: settings.Force}, err
}

func (a *serverSideApply) apply(e *execution) error {
	config, err := a.get(e)
	if err != nil {
		return err
	}
	result, err := e.scope.Merger.Apply(e.budget, kube.ApplyRequest{
		Live: e.target(), Config: config, Manager: a.manager, Force: a.force,
	})
	if err != nil {
		return err
	}
	if result.SchemaMissing {
		e.warn(fault.SchemaMissing, "", "no schema is known for this kind, so lists are replaced whole; give its CRD to merge them by key")
	}
	if result.ManagedFieldsMissing {
		e.warn(fault.ManagedFieldsMissing, "", "the target has no managedFields, so no field can be seen to go; "+
			"get it with kubectl's --show-managed-fields")
	}
	return e.replaceTarget(result.Object, object.ManagedFieldsPath)
}
