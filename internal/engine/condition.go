package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Condition is a CEL expression that is true or false: a step's `when`, or what it asserts.
type Condition struct {
	*cel.Program
	pointer string // relative to the step
	fields  []conditionField
}

// conditionField is a field that a condition names outright, as source.spec.tier.
type conditionField struct {
	role trace.Role
	path fieldpath.Path
}

var rolesByVariable = map[string]trace.Role{"source": trace.Source, "target": trace.Target, "environment": trace.Environment}

type conditionCompiler func(*limit.Budget, string) (*cel.Program, error)

func compileCondition(budget *limit.Budget, compile conditionCompiler, text, pointer string) (*Condition, error) {
	program, err := compile(budget, text)
	if err != nil {
		return nil, fault.Under(pointer, err)
	}
	c := &Condition{Program: program, pointer: pointer}
	for _, field := range program.Fields() {
		c.fields = append(c.fields, conditionField{role: rolesByVariable[field.Variable], path: fieldpath.Of(field.Path)})
	}
	return c, nil
}

var errConditionFalse = newSkip(trace.CodeConditionFalse, "the condition is false")

// checkCondition returns a skip if the step's `when` is false.
func (e *execution) checkCondition(step *Step) error {
	if step.When == nil {
		return nil
	}
	holds, err := e.evaluate(step.When, e.scope.Visible())
	if err != nil {
		return fault.About("when", err)
	}
	if !holds {
		return errConditionFalse
	}
	return nil
}

// evaluate decides a condition. Unless it holds, the fields that it names are recorded, since they are the reason.
func (e *execution) evaluate(c *Condition, documents cel.Documents) (bool, error) {
	holds, failure := c.Holds(e.budget, documents)
	if holds || fault.EndsRequest(failure) {
		return holds, failure
	}
	roots := [...]document.Value{trace.Source: documents.Source, trace.Target: documents.Target, trace.Environment: documents.Environment}
	for i := range c.fields {
		field := &c.fields[i]
		lookup, err := field.path.Read(e.budget, roots[field.role])
		if err != nil {
			continue // the path does not fit the document, which the expression may well have tested for
		}
		e.recordRead(field.role, &Input{Path: field.path}, lookup)
		if !lookup.Value.Exists() {
			e.noteNearMiss(field.role, roots[field.role], field.path, lookup, c.pointer)
		}
	}
	if failure != nil {
		return false, e.atField(c.pointer, failure)
	}
	return false, nil
}
