package engine

import (
	"errors"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Run executes the programs of one request. Every read and write passes through it, and it records
// them and charges the budget. It is not safe for concurrent use.
type Run struct {
	budget *limit.Budget
	trace  *trace.Trace
	scope  Scope
	entry  *trace.Entry

	lookAlikeWork int
}

// NewRun starts a run that adds its entries to a trace.
func NewRun(budget *limit.Budget, record *trace.Trace) *Run {
	return &Run{budget: budget, trace: record}
}

// Trace returns the record so far.
func (r *Run) Trace() *trace.Trace { return r.trace }

// Execute runs a program to its end, or to the first step that is blocked or fails. After an error
// the documents are half patched, and must be dropped.
func (r *Run) Execute(program *Program, scope Scope) error {
	r.scope = scope
	first := len(r.trace.Entries)
	for _, step := range program.Steps {
		if err := r.executeWritten(step); err != nil {
			return err
		}
	}
	return r.warnOfOverwrites(r.trace.Entries[first:])
}

// Skip records each step of a program as skipped, for a caller whose own condition on the whole of it is false.
func (r *Run) Skip(program *Program, scope Scope) error {
	r.scope = scope
	for _, written := range program.Steps {
		for _, step := range written.expansion() {
			if err := r.execute(step, func(*Step) error { return errConditionFalse }); err != nil {
				return err
			}
		}
	}
	return nil
}

// executeWritten runs a step as it is written: for a patch set, all its steps, under the one condition.
func (r *Run) executeWritten(step *Step) error {
	if step.Set == nil {
		return r.execute(step, r.attempt)
	}
	do := r.attempt
	if err := r.checkCondition(step); errors.Is(err, errConditionFalse) {
		do = func(*Step) error { return err }
	} else if err != nil {
		return r.execute(step, func(*Step) error { return err })
	}
	for _, member := range step.Set.Steps {
		if err := r.execute(member, do); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) execute(step *Step, do func(*Step) error) error {
	r.entry = r.trace.Begin(trace.Entry{Step: step.Step, Resource: r.scope.Resource, PipelineStep: r.scope.PipelineStep})
	err := do(step)
	r.trace.End(r.entry)
	if err == nil {
		return nil
	}
	if skipped, ok := errors.AsType[*skip](err); ok {
		r.entry.Status, r.entry.Code, r.entry.Message = trace.Skipped, skipped.code, skipped.message
		return nil
	}
	failure := fault.From(err)
	r.entry.Status, r.entry.Code = trace.Failed, string(failure.Code)
	if failure.Code == fault.Blocked {
		r.entry.Status, r.entry.Code = trace.Blocked, trace.CodeSourceMissing
	}
	r.entry.Message = failure.Faults[0].Text(r.trace.Level == trace.Full)
	return fault.Rewrite(err, func(f *fault.Fault) { f.Pointer = step.Pointer })
}

func (r *Run) attempt(step *Step) error {
	if err := r.budget.Work(0); err != nil {
		return err
	}
	if err := r.checkCondition(step); err != nil {
		return err
	}
	return step.Action.apply(r)
}

// skip ends a step early and lets the run go on.
type skip struct {
	code, message string
}

func (s *skip) Error() string { return s.message }

var errConditionFalse = &skip{code: trace.CodeConditionFalse, message: "the condition is false"}

func (r *Run) checkCondition(step *Step) error {
	if step.When == nil {
		return nil
	}
	holds, err := step.When.Holds(r.budget, r.scope.Visible())
	if err == nil && !holds {
		return errConditionFalse
	}
	return fault.About("when", err)
}

func (r *Run) warn(code fault.Code, message string) {
	r.trace.Diagnostics.Add(fault.Warning(code, r.entry.Step.Pointer, "%s", message))
}
