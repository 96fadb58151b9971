package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Expression is the CEL of a step: its `when`, what it asserts, or the value that it sets.
type Expression struct {
	*cel.Program
	pointer string // relative to the step
	fields  []namedField
}

// namedField is a field that an expression names outright, as source.spec.tier.
type namedField struct {
	role trace.Role
	path fieldpath.Path
}

var rolesByVariable = map[string]trace.Role{"source": trace.Source, "target": trace.Target, "environment": trace.Environment}

type celCompiler func(*limit.Budget, string) (*cel.Program, error)

func compileExpression(budget *limit.Budget, compile celCompiler, text, pointer string) (*Expression, error) {
	program, err := compile(budget, text)
	if err != nil {
		return nil, fault.Under(pointer, err)
	}
	c := &Expression{Program: program, pointer: pointer}
	for _, field := range program.Fields() {
		c.fields = append(c.fields, namedField{role: rolesByVariable[field.Variable], path: fieldpath.Of(field.Path)})
	}
	return c, nil
}

var errConditionFalse = newSkip(trace.CodeConditionFalse, "the condition is false")

// checkCondition returns a skip if the step's `when` is false.
func (e *execution) checkCondition(step *Step) error {
	if step.When == nil {
		return nil
	}
	documents := e.scope.Visible()
	if step.ForEach != nil && !step.onlyReadsTarget {
		documents = e.asPatched() // the value that forEach found
	}
	holds, err := e.evaluate(step.When, documents)
	if err != nil {
		return fault.About("when", err)
	}
	if !holds {
		return errConditionFalse
	}
	return nil
}

// asPatched returns the documents with the target that is being written. In a render that is what the patches have
// made, and not what was observed.
func (e *execution) asPatched() cel.Documents {
	documents := e.scope.Visible()
	documents.Target = e.peek(trace.Target)
	return documents
}

// evaluate decides a condition. Unless it holds, the fields that it names are recorded, since they are the reason.
func (e *execution) evaluate(c *Expression, documents cel.Documents) (bool, error) {
	holds, failure := c.Holds(e.budget, documents)
	if !holds && !fault.EndsRequest(failure) {
		e.recordFields(c, documents)
	}
	return holds, e.atField(c.pointer, failure)
}

// compute returns the value of an expression, and records the fields that it names.
func (e *execution) compute(c *Expression) (document.Value, error) {
	documents := e.asPatched()
	value, failure := c.Eval(e.budget, documents, document.Value{})
	if !fault.EndsRequest(failure) {
		e.recordFields(c, documents)
	}
	return value, e.atField(c.pointer, failure)
}

func (e *execution) recordFields(c *Expression, documents cel.Documents) {
	roots := [...]document.Value{trace.Source: documents.Source, trace.Target: documents.Target, trace.Environment: documents.Environment}
	for i := range c.fields {
		field := &c.fields[i]
		lookup, err := field.path.Read(e.budget, roots[field.role])
		if err != nil {
			continue // the path does not fit the document, which the expression may well have tested for
		}
		input := &Input{Pointer: c.pointer, Path: field.path}
		e.recordRead(field.role, input, lookup)
		if !lookup.Value.Exists() {
			found := e.findTypo(roots[field.role], field.path, lookup)
			found.isGuess = true // testing for a missing field is ordinary, so it draws no warning
			e.reportNearMiss(field.role, roots[field.role], input, lookup, found)
		}
	}
}
