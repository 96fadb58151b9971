package crd

import (
	"errors"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/apiserver/pkg/cel/library"

	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// ruleLanguage has the API server's functions. Its own validator cannot be given our meter, so this package
// compiles and runs the rules.
var ruleLanguage = sync.OnceValue(func() *metered.Language {
	return metered.NewLanguage(environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv(), nil)
})

// expressionRole is one of the two places in a rule that hold CEL.
type expressionRole struct {
	pointer     string
	result      *cel.Type
	wrongResult string
	notCompiled string
}

var (
	conditionRole = expressionRole{
		pointer:     "/rule",
		result:      cel.BoolType,
		wrongResult: "cel expression must evaluate to a bool",
		notCompiled: "compilation failed",
	}
	messageRole = expressionRole{
		pointer:     "/messageExpression",
		result:      cel.StringType,
		wrongResult: "messageExpression must evaluate to a string",
		notCompiled: "messageExpression compilation failed",
	}
)

type ruleExpression struct {
	*metered.Expression
	usesOldSelf bool
}

func (r expressionRole) compile(budget *limit.Budget, language *metered.Language, patterns *pattern.Set, text string) (*ruleExpression, error) {
	checked, err := r.check(budget, language, text)
	if issues, found := errors.AsType[metered.IssuesError](err); found {
		first, _, _ := strings.Cut(issues.String(), "\n")
		return nil, fault.Invalid(r.pointer, "%.300s", r.notCompiled+": "+first)
	}
	if err != nil {
		return nil, fault.Under(r.pointer, err)
	}
	expression, err := language.Plan(budget, checked, metered.Options{
		Before:            []interpreter.PlannerOption{interpreter.Optimize()},
		After:             []interpreter.PlannerOption{interpreter.CostObserver(interpreter.CostTrackerFactory(newClusterCostTracker))},
		Patterns:          patterns,
		RefuseBadPatterns: true,
	})
	if err != nil {
		return nil, fault.Under(r.pointer, err)
	}
	return &ruleExpression{Expression: expression, usesOldSelf: metered.Names(checked, "oldSelf")}, nil
}

func (r expressionRole) check(budget *limit.Budget, language *metered.Language, text string) (*cel.Ast, error) {
	if len(text) > metered.LongestExpression {
		return nil, fault.Invalid("", "the expression is longer than %d bytes", metered.LongestExpression)
	}
	tree, err := language.Parse(budget, text)
	if err != nil {
		return nil, err
	}
	checked, err := language.Check(budget, tree)
	if err != nil {
		return nil, err
	}
	if !checked.OutputType().IsExactType(r.result) {
		return nil, fault.Invalid("", "%s", r.wrongResult)
	}
	return checked, nil
}

// eval fails only at a limit: ours, or the one that a cluster sets on a rule.
func (x *ruleExpression) eval(budget *limit.Budget, variables metered.Variables) (ref.Val, error) {
	if err := budget.SpendCEL(limit.CELUnitsPerRule); err != nil {
		return nil, err
	}
	result, err := x.Eval(budget, variables)
	if errors.As(err, &interpreter.EvalCancelledError{}) {
		return nil, limit.Exceeded("max-cel-cost",
			"a rule of x-kubernetes-validations costs more than Kubernetes' own limit of %d", celconfig.PerCallLimit)
	}
	return result, err
}

// newClusterCostTracker counts cost as an API server does, so that a rule which it would stop does not pass here.
func newClusterCostTracker() (*interpreter.CostTracker, error) {
	return interpreter.NewCostTracker(&clusterCosts{},
		interpreter.PresenceTestHasCost(false), interpreter.CostTrackerLimit(celconfig.PerCallLimit))
}

type clusterCosts struct {
	library.CostEstimator
}

// CallCost adds the functions that a cluster charges for each pair of items.
func (c *clusterCosts) CallCost(function, overload string, args []ref.Val, result ref.Val) *uint64 {
	var pairs int
	switch function {
	case "sets.contains", "sets.intersects":
		pairs = metered.Length(args[0]) * metered.Length(args[1])
	case "sets.equivalent":
		pairs = 2 * metered.Length(args[0]) * metered.Length(args[1])
	case "distinct", "sort", "@sortByAssociatedKeys":
		pairs = 2 * metered.Length(args[0]) * metered.Length(args[0])
	default:
		return c.CostEstimator.CallCost(function, overload, args, result)
	}
	return new(uint64(1 + max(pairs, 0)))
}
