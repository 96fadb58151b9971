package engine

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const assertType = "Assert"

// assertion stops the run unless its expression holds.
type assertion struct {
	condition *Condition
	message   string
}

type assertSettings struct {
	Expression string     `json:"expression" validate:"required"`
	Message    string     `json:"message"`
	Policy     readPolicy `json:"policy"`
}

func compileAssert(budget *limit.Budget, spec document.Value) (Action, error) {
	var settings assertSettings
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	condition, err := compileCondition(budget, cel.CompileAssertion, settings.Expression, "/expression")
	if err != nil {
		return nil, err
	}
	return &assertion{condition: condition, message: cmp.Or(settings.Message, "the assertion is false")}, nil
}

func (a *assertion) readsSource() bool { return a.condition.ReadsSource() }

func (a *assertion) apply(e *execution) error {
	documents := e.scope.Visible()
	documents.Target = e.peek(trace.Target) // in a render, what the patches have made and not what was observed
	documents.Original = e.original
	holds, err := e.evaluate(a.condition, documents)
	if err != nil || holds {
		return err
	}
	return e.atField(a.condition.pointer, fault.New(fault.AssertionFailed, "", "%s", a.message))
}
