package cel

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// CEL's own cost tracker charges after a call has returned, which is too late for a replace() that
// makes a terabyte, and it knows nothing of the request's budget. So every call goes through meteredCall.

var bindings = sync.OnceValues(func() (map[string]*functions.Overload, error) {
	env, err := conditionEnv()
	if err != nil {
		return nil, err
	}
	byName := map[string]*functions.Overload{
		operators.Equals:    {Binary: types.Equal},
		operators.NotEquals: {Binary: func(a, b ref.Val) ref.Val { return types.Bool(types.Equal(a, b) != types.True) }},
	}
	for name, function := range env.Functions() {
		overloads, err := function.Bindings()
		if err != nil {
			return nil, fmt.Errorf("binding %s: %w", name, err)
		}
		for _, overload := range overloads {
			if name != operators.Equals && name != operators.NotEquals {
				byName[overload.Operator] = overload
			}
		}
	}
	return byName, nil
})

func decorate(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	switch node := node.(type) {
	case interpreter.InterpretableCall:
		all, err := bindings()
		overload := cmp.Or(all[node.OverloadID()], all[node.Function()], &functions.Overload{})
		return &meteredCall{InterpretableV2: node, name: node.Function(), overloadID: node.OverloadID(),
			args: node.Args(), overload: overload, own: ownFunctions[node.Function()]}, err
	case interpreter.InterpretableConstructor:
		if node.Type() == types.MapType {
			return sortedLiteral{node}, nil
		}
	}
	return node, nil
}

type meteredCall struct {
	interpreter.InterpretableV2
	name, overloadID string
	args             []interpreter.InterpretableV2
	overload         *functions.Overload
	own              ownFunction
}

func (c *meteredCall) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

func (c *meteredCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	found, _ := frame.ResolveName(evaluationName)
	e := found.(*evaluation)
	if c.overload.NonStrict || len(c.args) == 0 {
		e.stopOn(e.budget.SpendCEL(1))
		return c.InterpretableV2.Exec(frame)
	}
	args := make([]ref.Val, len(c.args))
	for i, arg := range c.args {
		if args[i] = arg.Exec(frame); types.IsUnknownOrError(args[i]) {
			return args[i]
		}
	}
	e.stopOn(e.budget.SpendCEL(cost(c.name, args, e.budget.CELCostLeft())))
	e.stopOn(e.budget.CheckSize(textBuilt(c.name, args)))
	if c.own != nil {
		return e.callOwn(c.own, args)
	}
	result := c.dispatch(args)
	if _, isAccumulator := result.(traits.MutableLister); c.name == operators.Add && !isAccumulator {
		return flattenSum(result)
	}
	return result
}

// flattenSum copies a sum of lists. CEL keeps it as a tree of its operands, in which each look-up costs
// more than the one unit that is charged for it.
func flattenSum(sum ref.Val) ref.Val {
	list, isList := sum.(traits.Lister)
	if !isList {
		return sum
	}
	items := make([]ref.Val, length(list))
	for i := range items {
		items[i] = list.Get(types.Int(i))
	}
	return types.NewRefValList(adapter{}, items)
}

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
		return receiver.Receive(c.name, c.overloadID, args[1:])
	}
	return types.NewErr("no such overload: %s", c.name)
}

// stopOn ends the evaluation if there is a refusal. An error value would not do, since `||` can swallow
// one; this panic is CEL's own way to cancel, and its Eval recovers it.
func (e *evaluation) stopOn(refusal error) {
	if refusal != nil {
		e.refusal = refusal
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: "over budget"})
	}
}
