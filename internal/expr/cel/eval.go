package cel

import (
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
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
	result, err := p.eval(budget, documents, value)
	if p.isField && err == nil && !result.IsContainer() { // nothing was computed, so the value keeps its text
		result = documents.variable(p.uses[0].Variable, value).At(p.uses[0].Path).Or(result)
	}
	if p.usesSecret(&documents, value) {
		return result.AsSecret(), secret.HideDetails(err)
	}
	return result, err
}

// variable returns what a name stands for in an expression, or Absent.
func (d Documents) variable(name string, value document.Value) document.Value {
	switch name {
	case "value":
		return value.Or(null)
	case "source":
		return d.Source.Or(null)
	case "target":
		return d.Target.Or(null)
	case "environment":
		return d.Environment.Or(null)
	case "original":
		return d.Original.Or(null)
	default:
		return d.variables.Get(name)
	}
}

var null = document.NewNull()

func (p *Program) eval(budget *limit.Budget, documents Documents, value document.Value) (document.Value, error) {
	result, err := p.expression.Eval(budget, func(name string) ref.Val {
		if variable := documents.variable(name, value); variable.Exists() {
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
