package metered

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// regexpFunctions take a text and then a regexp. A language has those that its environment declares.
var regexpFunctions = map[string]func(run *Run, compiled *pattern.Pattern, args []ref.Val) (ref.Val, error){
	"matches": matches,
	"find":    find,
	"findAll": findAll,
}

func constantPatterns(tree *ast.AST) []string {
	var expressions []string
	visit(tree.Expr(), func(e ast.Expr) {
		call := e.AsCall()
		if regexpFunctions[call.FunctionName()] == nil {
			return
		}
		position := 1
		if call.IsMemberFunction() {
			position = 0
		}
		if expression, isText := call.Args()[position].AsLiteral().(types.String); isText {
			expressions = append(expressions, string(expression))
		}
	})
	return expressions
}

func withPattern(name string) Function {
	function := regexpFunctions[name]
	if function == nil {
		return nil
	}
	return func(run *Run, args []ref.Val) ref.Val {
		if err := RequireStrings(args[:2]); err != nil {
			return Fail(err)
		}
		compiled, err := run.pattern(Text(args[1]))
		if err != nil {
			return Fail(err)
		}
		StopOn(run.Budget.SpendCEL(compiled.Steps(Text(args[0])) / limit.CELRegexpStepsPerUnit))
		result, err := function(run, compiled, args)
		if err != nil {
			return Fail(err)
		}
		return result
	}
}

// RequireStrings fails unless every argument is a string.
func RequireStrings(args []ref.Val) error {
	for _, arg := range args {
		if arg.Type() != types.StringType {
			return fault.Failed("expected a string, not %s", arg.Type().TypeName())
		}
	}
	return nil
}

// pattern keeps the latest regexp that it compiles, since a loop tends to use one again and again.
func (r *Run) pattern(expression string) (*pattern.Pattern, error) {
	if constant := r.constants.Get(expression); constant != nil {
		return constant, nil
	}
	if r.latest != nil && r.latest.String() == expression {
		return r.latest, nil
	}
	r.dropPattern()
	compiled, err := pattern.Compile(r.Budget, expression)
	if err != nil {
		return nil, err
	}
	r.latest = compiled
	return compiled, r.Budget.SpendCEL(compiled.Bytes() / limit.CELRegexpStepsPerUnit)
}

func (r *Run) dropPattern() {
	if r.latest != nil {
		r.Budget.Release(r.latest.Bytes())
		r.latest = nil
	}
}

func matches(run *Run, compiled *pattern.Pattern, args []ref.Val) (ref.Val, error) {
	found, err := compiled.Matches(run.Budget, Text(args[0]))
	return types.Bool(found), err
}

func find(run *Run, compiled *pattern.Pattern, args []ref.Val) (ref.Val, error) {
	groups, err := compiled.Find(run.Budget, Text(args[0]))
	if groups == nil {
		return types.String(""), err
	}
	return types.String(groups[0]), nil
}

func findAll(run *Run, compiled *pattern.Pattern, args []ref.Val) (ref.Val, error) {
	most := types.Int(-1)
	if len(args) > 2 {
		given, isInt := args[2].(types.Int)
		if !isInt {
			return types.NoSuchOverloadErr(), nil
		}
		most = given
	}
	text := Text(args[0])
	matches, err := compiled.FindAll(run.Budget, text, int(most))
	if err != nil {
		return nil, err
	}
	found := make([]string, len(matches))
	for i, bounds := range matches {
		found[i] = text[bounds[0]:bounds[1]]
	}
	return types.NewStringList(types.DefaultTypeAdapter, found), run.Budget.SpendCEL(len(found))
}
