package metered

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// fallbackCall is or() or orValue(), which evaluate their argument only if the optional is empty. CEL binds no
// function to them, and adds them only to programs that have a table of functions each.
type fallbackCall struct {
	id       int64
	optional interpreter.InterpretableV2
	fallback interpreter.InterpretableV2
	unwraps  bool
}

func asFallback(call interpreter.InterpretableCall) (*fallbackCall, bool) {
	name := call.Function()
	if name != "or" && name != "orValue" {
		return nil, false
	}
	args := call.Args()
	return &fallbackCall{id: call.ID(), optional: args[0], fallback: args[1], unwraps: name == "orValue"}, true
}

func (c *fallbackCall) ID() int64 { return c.id }

func (c *fallbackCall) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

func (c *fallbackCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	first := c.optional.Exec(frame)
	optional, isOptional := first.(*types.Optional)
	switch {
	case !isOptional:
		return types.MaybeNoSuchOverloadErr(first)
	case !optional.HasValue():
		return c.fallback.Exec(frame)
	case c.unwraps:
		return optional.GetValue()
	default:
		return optional
	}
}
