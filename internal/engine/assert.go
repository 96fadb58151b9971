package engine

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const assertType = "Assert"

// assertion stops the run unless its expression holds. The Asserts right after it still run, so that one reply has all
// that is wrong.
type assertion struct {
	condition *Expression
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
	condition, err := compileExpression(budget, cel.CompileAssertion, settings.Expression, "/expression")
	if err != nil {
		return nil, err
	}
	if settings.Message == "" {
		settings.Message = "the assertion is false: " + condition.String()
	}
	return &assertion{condition: condition, message: settings.Message}, nil
}

func (a *assertion) readsSource() bool { return a.condition.ReadsSource() }

func (a *assertion) apply(e *execution) error {
	documents := e.asPatched()
	documents.Original = e.original
	holds, err := e.evaluate(a.condition, documents)
	if err != nil || holds {
		return err
	}
	return e.atField(a.condition.pointer, e.refute(fault.Fault{Message: a.message}))
}

// refute returns the failure of an assertion, which starts with the part of the target that it is about.
func (e *execution) refute(reason fault.Fault) error {
	part := ""
	if len(e.position.within) > 0 {
		part = fmt.Sprintf("within %.200s: ", e.position.within)
	}
	if len(e.position.prefix) > 0 {
		part += fmt.Sprintf("at %.200s: ", e.position.spellPrefix())
	}
	return fault.New(fault.AssertionFailed, "", "%s%s", part, reason.Message).WithDetail(reason.Detail)
}

// notChecked is the failure of a step that asserts, and has found no target to check.
func (e *execution) notChecked(reason fault.Fault) error {
	reason.Message = "the assertion cannot be checked: " + reason.Message
	return e.refute(reason)
}

// unlessAsserting returns how a search for a step's targets ended, but turns a skip into a failure if a check would be
// skipped too.
func (e *execution) unlessAsserting(step *Step, ending error) error {
	if skipped := asSkip(ending); skipped != nil && step.asserts {
		return e.notChecked(skipped.reason)
	}
	return ending
}

func isRefuted(err error) bool {
	return isFailure(err) && fault.From(err).Code == fault.AssertionFailed
}

// startsWithAssert reports whether the step would go on with a row of Asserts.
func (s *Step) startsWithAssert() bool {
	steps := s.expansion()
	return len(steps) > 0 && steps[0].Type == assertType
}

func (s *Step) onlyAsserts() bool {
	return !slices.ContainsFunc(s.expansion(), func(step *Step) bool { return step.Type != assertType })
}
