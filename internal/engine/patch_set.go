package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// The trace has an entry for each step of a patch set. The PatchSet step gets one only if it fails itself,
// so what it reads is kept aside until that is known.

// runSet runs the steps of a patch set, under the one condition.
func (e *execution) runSet(step *Step) error {
	if step.When != nil {
		aside := &trace.Entry{Step: step.Step}
		e.entry = aside
		if err := e.checkCondition(step); err != nil {
			return e.endSetEarly(step, aside, err)
		}
	}
	defer e.addGuard(step.Guard)()
	return e.runInOrder(step.Set.Steps)
}

// endSetEarly records that a PatchSet step was skipped or failed.
func (e *execution) endSetEarly(step *Step, aside *trace.Entry, cause error) error {
	recorded := step.Set.Steps
	if isFailure(cause) {
		recorded = []*Step{step}
	}
	for _, each := range recorded {
		e.begin(each)
		for _, read := range aside.Reads {
			e.trace.AddRead(e.entry, &read)
		}
		if err := e.finish(cause); err != nil {
			return err
		}
	}
	return nil
}

// narrowedSet is the state of a PatchSet step that narrows its target. The whole set runs on one target before
// the next, and each of its steps has one entry for all the targets.
type narrowedSet struct {
	steps    []*Step
	first    int       // the position in the trace of the first step's entry
	position int       // that of the first step in its program
	outcomes []outcome // of the steps that have begun
	failed   *trace.Entry
}

func (e *execution) runNarrowedSet(step *Step) error {
	set := &narrowedSet{steps: step.Set.Steps, first: len(e.trace.Entries), position: e.begun}
	aside := &trace.Entry{Step: step.Step}
	e.entry = aside
	err := e.runNarrowed(step, set.runOn)

	var failures fault.List
	for i := range set.outcomes {
		e.entry = e.trace.Resume(set.first + i)
		if e.entry == set.failed {
			e.trace.Entries = slices.Delete(e.trace.Entries, set.first+i+1, len(e.trace.Entries)) // a failed step is the last in the trace
			failures.Add(e.finish(err))
			return failures.Err()
		}
		failures.Add(e.finish(set.outcomes[i].err()))
	}
	if err != nil {
		failures.Add(e.endSetEarly(step, aside, err))
	}
	return failures.Err()
}

func (s *narrowedSet) runOn(inner *execution) error {
	if err := inner.budget.ChargeRepeated(limit.NarrowedStep, len(s.steps)); err != nil {
		return err
	}
	refuted := false
	for i, step := range s.steps {
		if refuted && step.Type != assertType {
			break
		}
		if i == len(s.outcomes) {
			inner.begin(step)
			s.outcomes = append(s.outcomes, outcome{})
		} else {
			inner.entry = inner.trace.Resume(s.first + i)
			inner.step = s.position + i
		}
		ending := inner.attempt(step)
		refuted = refuted || isRefuted(ending)
		err := s.outcomes[i].add(ending)
		inner.trace.End(inner.entry)
		if err != nil {
			s.failed = inner.entry
			return err
		}
	}
	return nil
}
