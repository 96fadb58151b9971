package engine

import (
	"cmp"
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// execution is steps at work on one scope. Every read and write passes through it, and it records them and
// charges the budget. A step that narrows its target makes an inner execution for each of its targets.
type execution struct {
	*Run
	scope    Scope
	entry    *trace.Entry // of the step that is running
	position position
	original document.Value // the whole target before the first step; kept only if an Assert may ask

	failedAsserts fault.List

	guards    []*guard.Guard  // those that bind the running step, with paths that start at this target
	guarded   bool            // a guard binds the running step, here or in an outer execution
	unchecked *document.Value // the target before the step's first change that a guard could not allow by its path alone, or nil
}

func (r *Run) newExecution(program *Program, scope Scope) *execution {
	target := scope.Write[trace.Target]
	e := &r.outermost
	*e = execution{Run: r, scope: scope, position: position{root: target}}
	if program.asserts && target != nil {
		e.original = target.Value()
	}
	e.addGuard(scope.Guard)
	return e
}

// runSteps runs a program's steps up to the first failure, or to the end of the row of Asserts that it is in.
func (e *execution) runSteps(steps []*Step) error {
	err := e.runInOrder(steps)
	if e.failedAsserts.Err() == nil {
		return err
	}
	if !errors.Is(err, errEndOfRow) {
		e.failedAsserts.Add(err)
	}
	return e.failedAsserts.Err()
}

var errEndOfRow = errors.New("an Assert has failed, and the next step is no Assert")

func (e *execution) runInOrder(steps []*Step) error {
	for _, step := range steps {
		if e.failedAsserts.Err() != nil && !step.startsWithAssert() {
			return errEndOfRow
		}
		e.secrets = stepSecrets{}
		var err error
		switch {
		case step.Set == nil:
			err = e.runStep(step)
		case step.Narrows():
			err = e.runNarrowedSet(step)
		default:
			err = e.runSet(step)
		}
		e.warnOfNoMatch()
		if err == nil {
			continue
		}
		if !step.onlyAsserts() || fault.EndsRequest(err) {
			return err
		}
		e.failedAsserts.Add(err)
	}
	return nil
}

func (e *execution) runStep(step *Step) error {
	e.begin(step)
	return e.finish(e.attempt(step))
}

// attempt does a step that is no PatchSet, and records it in the current entry.
func (e *execution) attempt(step *Step) error {
	if err := e.budget.CheckDeadline(); err != nil {
		return err
	}
	warnings := &e.trace.Diagnostics
	if err := cmp.Or(e.writes.sweep(e.budget, warnings), e.scope.SourceWrites.sweep(e.budget, warnings)); err != nil {
		return err
	}
	e.reads = e.reads[:0]
	if step.Narrows() {
		return e.runNarrowed(step, step.apply)
	}
	if err := e.checkCondition(step); err != nil {
		return err
	}
	if step.Guard != nil {
		defer e.addGuard(step.Guard)()
	}
	return e.checkGuards(step.apply(e))
}

func (e *execution) begin(step *Step) {
	e.step = e.begun
	e.begun++
	e.entry = e.trace.Begin(&step.Step, e.scope.Resource, e.scope.PipelineStep)
}

// finish notes in the current entry how its step ended. It returns the error that ends the run, if there is one.
func (e *execution) finish(err error) error {
	entry := e.entry
	e.trace.End(entry)
	if err == nil {
		return nil
	}
	withValues := e.trace.Level == trace.Full
	if skipped := asSkip(err); skipped != nil {
		entry.Status = trace.Skipped
		entry.Code = skipped.code
		entry.Message = skipped.reason.Text(withValues)
		return nil
	}

	if e.secrets.seen {
		err = secret.HideDetails(err)
	}
	failure := fault.From(err)
	entry.Status = trace.Failed
	entry.Code = string(failure.Code)
	if failure.Code == fault.Blocked {
		entry.Status = trace.Blocked
		entry.Code = trace.CodeSourceMissing
	}
	entry.Message = failure.Faults[0].Text(withValues)
	return fault.Rewrite(err, func(f *fault.Fault) { f.Pointer = entry.Step.Pointer })
}

// skip ends a step early and lets the run go on.
type skip struct {
	code       string
	reason     fault.Fault
	isNearMiss bool // the step's path is close to one that exists
}

func newSkip(code, message string) *skip {
	return &skip{code: code, reason: fault.Fault{Message: message}}
}

func (s *skip) Error() string { return s.reason.Message }

// asSkip returns nil unless err is a skip.
func asSkip(err error) *skip {
	skipped, _ := errors.AsType[*skip](err)
	return skipped
}

// isFailure reports whether err stops the run.
func isFailure(err error) bool { return err != nil && asSkip(err) == nil }

// atField names the field of the running step that a failure comes from, unless a deeper one is named already.
func (e *execution) atField(field string, err error) error {
	if !isFailure(err) {
		return err
	}
	return fault.Rewrite(err, func(f *fault.Fault) {
		if f.Find(fault.RelationField) == "" {
			f.Relate(fault.RelationField, e.entry.Step.Pointer+field)
		}
	})
}

// warn adds a warning about the running step. field is the one at fault, relative to the step, or "".
func (e *execution) warn(code fault.Code, field, message string) {
	e.report(fault.Warning(code, e.entry.Step.Pointer, "%s", message), field)
}

func (r *Run) report(d fault.Diagnostic, field string) {
	if field != "" {
		d.Relate(fault.RelationField, d.Pointer+field)
	}
	r.trace.Diagnostics.Add(d)
}
