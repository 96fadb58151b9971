package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Run executes the programs of one request, with one budget and one trace. It is not safe for concurrent use.
type Run struct {
	budget        *limit.Budget
	trace         *trace.Trace
	searches      searches
	lookAlikeWork int
	secrets       stepSecrets
	wroteSecret   bool     // in the running program
	writes        Writes   // of the running program
	reads         []place  // of the running step
	fewReads      [4]place // room for those of most steps
	begun, step   int      // how many steps of the running program have begun, and the position of the running one
	outermost     execution
}

// NewRun starts a run that adds its entries to a trace.
func NewRun(budget *limit.Budget, record *trace.Trace) *Run {
	return &Run{budget: budget, trace: record}
}

// Reset makes the run a new one, which has the memory of the old and none of its documents.
func (r *Run) Reset(budget *limit.Budget, record *trace.Trace) {
	writes := r.writes.emptied()
	*r = Run{}
	r.budget = budget
	r.trace = record
	r.writes = writes
}

// Execute runs a program to its end, or to the first step that is blocked or fails. After an error
// the documents are half patched, and must be dropped.
func (r *Run) Execute(program *Program, scope Scope) error {
	e := r.newExecution(program, scope)
	r.begun = 0
	r.reads = r.fewReads[:0]
	r.writes = r.writes.emptied()
	r.writes.list = slices.Grow(r.writes.list, program.Len())
	r.wroteSecret = false
	first := len(r.trace.Entries)
	err := e.runSteps(program.Steps)
	if r.wroteSecret {
		e.markTrace(r.trace.Entries[first:])
	}
	if err != nil {
		return err
	}
	return r.writes.WarnOfOverwrites(r.budget, &r.trace.Diagnostics)
}

// Skip records each step of a program as skipped, for a caller whose own condition on the whole of it is false.
func (r *Run) Skip(program *Program, scope Scope) error {
	e := r.newExecution(program, scope)
	for _, written := range program.Steps {
		for _, step := range written.expansion() {
			e.begin(step)
			if err := e.finish(errConditionFalse); err != nil {
				return err
			}
		}
	}
	return nil
}
