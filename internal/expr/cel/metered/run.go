package metered

import (
	"context"
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A loop whose body makes no call looks at the clock once in so many turns.
const turnsPerLook = 16

// Variables gives the value of a variable, or nil if there is none of that name.
type Variables func(name string) ref.Val

// Run is one evaluation. It is CEL's activation too, which is how calls find it.
type Run struct {
	Budget    *limit.Budget
	variables Variables
	constants *pattern.Set
	latest    *pattern.Pattern // of the regexps that are not constant
}

// runName is a name that no expression can spell.
const runName = "#run"

// Parent is part of CEL's Activation.
func (r *Run) Parent() interpreter.Activation { return nil }

// ResolveName is part of CEL's Activation.
func (r *Run) ResolveName(name string) (any, bool) {
	if name == runName {
		return r, true
	}
	value := r.variables(name)
	return value, value != nil
}

// refusal is the panic that ends an evaluation. An error value would not do, since `||` can swallow one.
type refusal struct {
	err error
}

// StopOn ends the evaluation that is running on this goroutine, if err is not nil. Eval then returns err.
func StopOn(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

// Eval evaluates the expression, and charges the budget for it. It fails only at a limit: any other failure is a
// *types.Err.
func (x *Expression) Eval(budget *limit.Budget, variables Variables) (result ref.Val, err error) {
	run := &Run{Budget: budget, variables: variables, constants: x.patterns}
	defer run.dropPattern()
	frame, err := interpreter.NewExecutionFrame(run)
	if err != nil {
		return nil, fmt.Errorf("starting CEL: %w", err)
	}
	defer frame.Close()

	ctx := context.Background()
	if x.loops {
		var cancel context.CancelFunc
		ctx, cancel = budget.Context()
		defer cancel()
		if err := frame.SetContext(ctx, turnsPerLook); err != nil {
			return nil, fmt.Errorf("starting CEL: %w", err)
		}
	}
	result, err = x.exec(frame)
	if err == nil && ctx.Err() != nil {
		err = budget.CheckTime()
	}
	return result, err
}

func (x *Expression) exec(frame *interpreter.ExecutionFrame) (result ref.Val, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.err
		case interpreter.EvalCancelledError:
			err = cause
		default: // CEL's libraries panic on some arguments, and count on being recovered
			result = types.NewErr("internal error: %v", cause)
		}
	}()
	return x.plan.Exec(frame), nil
}

// Fail returns the value of a call that failed, or ends the evaluation if err is a limit.
func Fail(err error) ref.Val {
	if fault.EndsRequest(err) {
		StopOn(err)
	}
	return types.WrapErr(err)
}
