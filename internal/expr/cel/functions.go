package cel

import (
	"github.com/google/cel-go/common/types/ref"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var ownFunctions = map[string]metered.Function{
	"fromJSON": onDocuments(fromJSON),
	"fromYAML": onDocuments(fromYAML),
	"toJSON":   onDocuments(toJSON),
	"toYAML":   onDocuments(toYAML),
}

func onDocuments(function func(*limit.Budget, []ref.Val) (document.Value, error)) metered.Function {
	return func(run *metered.Run, args []ref.Val) ref.Val {
		result, err := function(run.Budget, args)
		if err != nil {
			return metered.Fail(err)
		}
		metered.StopOn(run.Budget.SpendCEL(weightOf(result)))
		return toCEL(result)
	}
}

func fromJSON(budget *limit.Budget, args []ref.Val) (document.Value, error) {
	if err := metered.RequireStrings(args); err != nil {
		return document.Value{}, err
	}
	return document.Reader{Limits: budget.Limits}.LenientJSON(metered.Text(args[0]))
}

func fromYAML(budget *limit.Budget, args []ref.Val) (document.Value, error) {
	if err := metered.RequireStrings(args); err != nil {
		return document.Value{}, err
	}
	documents, _, err := yaml.Reader{Limits: budget.Limits}.All(metered.Text(args[0]), document.YAML)
	switch len(documents) {
	case 0:
		return document.NewNull(), err
	case 1:
		return documents[0], err
	default:
		return document.Value{}, fault.Failed("the text holds %d YAML documents, not one", len(documents))
	}
}

func toJSON(budget *limit.Budget, args []ref.Val) (document.Value, error) {
	v, err := export(budget, args[0])
	if err != nil {
		return v, err
	}
	return document.NewString(v.String()), nil
}

func toYAML(budget *limit.Budget, args []ref.Val) (document.Value, error) {
	v, err := export(budget, args[0])
	if err != nil {
		return v, err
	}
	text, _ := yaml.AppendPortable(nil, v, int(budget.DocumentBytes))
	return document.NewString(string(text)), budget.WaitForRoom(len(text))
}
