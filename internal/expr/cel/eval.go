package cel

import (
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Holds evaluates a condition.
func (p *Program) Holds(budget *limit.Budget, documents Documents) (bool, error) {
	result, err := p.Eval(budget, documents, document.Value{})
	if err == nil && result.Kind() != document.Bool {
		return false, fault.Failed("the condition %s gives %s, not a boolean", p, result.Kind())
	}
	return result.IsTrue(), err
}

// Eval evaluates the expression, and charges the budget for it.
func (p *Program) Eval(budget *limit.Budget, documents Documents, value document.Value) (document.Value, error) {
	result, err := p.expression.Eval(budget, func(name string) ref.Val {
		switch name {
		case "value":
			return toCEL(value)
		case "source":
			return toCEL(documents.Source)
		case "target":
			return toCEL(documents.Target)
		case "environment":
			return toCEL(documents.Environment)
		case "original":
			return toCEL(documents.Original)
		}
		if variable := documents.variables.Get(name); variable.Exists() {
			return toCEL(variable)
		}
		return nil
	})
	if err != nil {
		return document.Value{}, err
	}
	if failure, failed := result.(*types.Err); failed {
		return document.Value{}, fault.Failed("the CEL expression %s failed", p).WithDetail(fmt.Sprintf("%.300s", failure.Error()))
	}
	exported, err := export(budget, result)
	if err != nil && !fault.EndsRequest(err) {
		err = fault.About(p.String(), err)
	}
	return exported, err
}

// export charges for a value before it converts it, since shared parts may make it far larger than it looks.
func export(budget *limit.Budget, v ref.Val) (document.Value, error) {
	if err := budget.SpendCEL(metered.Weigh(v, budget.CELCostLeft())); err != nil {
		return document.Value{}, err
	}
	converted, err := fromCEL(v)
	if err != nil {
		return converted, err
	}
	if err := budget.CheckNesting(converted.Depth()); err != nil {
		return converted, err
	}
	return converted, budget.WaitForRoom(converted.Size())
}
