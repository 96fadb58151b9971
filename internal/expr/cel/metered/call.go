package metered

import (
	"reflect"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

const mostUnitsOfAQuickCall = 1000

func (l *Language) meter(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, isCall := node.(interpreter.InterpretableCall)
	if !isCall {
		return node, nil
	}
	if fallback, isFallback := asFallback(call); isFallback {
		return fallback, nil
	}
	own := l.own[call.Function()]
	if own == nil {
		own = withPattern(call.Function())
	}
	return &meteredCall{InterpretableCall: call, name: call.Function(), args: call.Args(), overload: l.overload(call), own: own}, nil
}

// meteredCall evaluates the arguments of a call, charges for it, and only then makes it.
type meteredCall struct {
	interpreter.InterpretableCall
	name     string
	args     []interpreter.InterpretableV2
	overload *functions.Overload
	own      Function
}

func (c *meteredCall) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

func (c *meteredCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	found, _ := frame.ResolveName(runName)
	run := found.(*Run)
	budget := run.Budget
	if c.overload.NonStrict || len(c.args) == 0 {
		StopOn(budget.SpendCEL(1))
		return c.InterpretableCall.Exec(frame)
	}
	args := make([]ref.Val, len(c.args))
	for i, arg := range c.args {
		args[i] = arg.Exec(frame)
		if types.IsUnknownOrError(args[i]) {
			return args[i]
		}
	}
	units := cost(c.name, args, budget.CELCostLeft())
	StopOn(budget.SpendCEL(units))
	if units > mostUnitsOfAQuickCall {
		StopOn(budget.Charge(limit.CELUnit, units))
	}
	StopOn(budget.WaitForRoom(textBuilt(c.name, args)))
	if c.own != nil {
		return c.own(run, args)
	}
	result := c.dispatch(args)
	if c.name == operators.Add {
		return flattenSum(result)
	}
	return result
}

// flattenSum copies a sum of lists that CEL keeps as a tree of its operands, in which each look-up costs more than
// the one unit that is charged for it.
func flattenSum(sum ref.Val) ref.Val {
	list, isList := sum.(traits.Lister)
	if !isList || reflect.TypeOf(sum) != treeOfLists {
		return sum
	}
	items := make([]ref.Val, Length(list))
	for i := range items {
		items[i] = list.Get(types.Int(i))
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items)
}

var treeOfLists = func() reflect.Type {
	one := types.NewRefValList(types.DefaultTypeAdapter, []ref.Val{types.True})
	return reflect.TypeOf(one.Add(one))
}()

func (c *meteredCall) dispatch(args []ref.Val) ref.Val {
	o := c.overload
	if o.OperandTrait == 0 || args[0].Type().HasTrait(o.OperandTrait) {
		switch {
		case len(args) == 1 && o.Unary != nil:
			return o.Unary(args[0])
		case len(args) == 2 && o.Binary != nil:
			return o.Binary(args[0], args[1])
		case o.Function != nil:
			return o.Function(args...)
		}
	}
	if receiver, ok := args[0].(traits.Receiver); ok {
		return receiver.Receive(c.name, c.OverloadID(), args[1:])
	}
	return types.NewErr("no such overload: %s", c.name)
}
