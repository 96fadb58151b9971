package transform

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// CEL is the transform whose output is an expression of its input and the documents.
type CEL struct {
	Expression string `json:"expression"`
	program    *cel.Program
}

func compileCEL(budget *limit.Budget, settings document.Value) (Function, error) {
	c := new(CEL)
	err := bind.Struct(settings, c)
	if err != nil {
		return nil, err
	}
	c.program, err = cel.CompileTransform(budget, c.Expression)
	return c, fault.Under("/expression", err)
}

// Apply evaluates the expression.
func (c *CEL) Apply(env Env, input document.Value) (document.Value, error) {
	if err := RequireText(input.Str()); err != nil {
		return document.Value{}, err
	}
	return c.program.Eval(env.Budget, env.Documents, input)
}

// Yields is what CEL's type checker knows of the result.
func (c *CEL) Yields(document.Kind) document.KindSet { return c.program.Kinds() }

// ReadsSource reports whether the expression names the source.
func (c *CEL) ReadsSource() bool { return c.program.ReadsSource() }
