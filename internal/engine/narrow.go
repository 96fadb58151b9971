package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A step's `within` and `where` narrow its target to parts of the whole. Each part becomes a document of its own,
// which an inner execution works on as on any other, and is put back afterwards.

// work runs a step, or the steps of a patch set, on one part of the target.
type work func(*execution) error

// runNarrowed does a step's work on each of its targets, under its condition and its guards.
func (e *execution) runNarrowed(step *Step, do work) error {
	// A condition that cannot depend on the target goes first, so that a step which is switched off opens nothing.
	if step.When != nil && step.When.ReadsTarget() {
		do = underCondition(step, do)
	} else if err := e.checkCondition(step); err != nil {
		return err
	}
	if step.Guard == nil {
		return e.checkGuards(e.narrow(step, do))
	}

	own := &narrowedGuard{guard: step.Guard}
	before := e.target()
	ending := e.checkGuards(e.narrow(step, underGuard(own, do)))
	if isFailure(ending) {
		return ending
	}
	if err := own.checkWhole(e.budget, e.difference(before)); err != nil {
		return err
	}
	return ending
}

func underCondition(step *Step, do work) work {
	return func(inner *execution) error {
		if err := inner.checkCondition(step); err != nil {
			return err
		}
		return do(inner)
	}
}

func underGuard(own *narrowedGuard, do work) work {
	return func(inner *execution) error {
		inner.guarded = true
		before := inner.target()
		ending := do(inner)
		if isFailure(ending) {
			return ending
		}
		if err := own.checkPart(inner.budget, inner.difference(before)); err != nil {
			return err
		}
		return ending
	}
}

func (e *execution) narrow(step *Step, do work) error {
	switch {
	case step.Within == nil:
		return e.runWhere(step, do)
	case step.Where == nil:
		return e.runWithin(step, do)
	default:
		return e.runWithin(step, func(inner *execution) error { return inner.runWhere(step, do) })
	}
}

// searched returns the target in which a step's parts are looked for. In a render that is the observed resource
// for a step that only reads the target, and otherwise the desired one.
func (e *execution) searched(step *Step) (*Document, error) {
	if !step.onlyReadsTarget {
		return e.scope.Write[trace.Target], nil
	}
	if e.scope.Read[trace.Target] == nil {
		return nil, errNotObserved
	}
	return e.scope.Read[trace.Target], nil
}

// inner returns an execution on a part of the target. open takes that part from a document, or returns Absent.
func (e *execution) inner(open func(*Document) document.Value) *execution {
	inner := &execution{Run: e.Run, scope: e.scope, entry: e.entry, position: e.position, original: e.original, guarded: e.guarded}
	inner.scope.SuspectSwap = false

	desired := e.scope.Write[trace.Target]
	part := NewDocument(open(desired))
	inner.scope.Write[trace.Target] = part
	inner.scope.Read[trace.Target] = part
	if observed := e.scope.Read[trace.Target]; observed == nil {
		inner.scope.Read[trace.Target] = nil
	} else if observed != desired {
		inner.scope.Read[trace.Target] = NewDocument(open(observed))
	}
	return inner
}

// failedIn starts the message of a failure with the part of the target that it is about. A guard gives whole paths.
func failedIn(part string, err error) error {
	if !isFailure(err) || fault.From(err).Code == fault.ForbiddenWrite {
		return err
	}
	return fault.About(part, err)
}

// outcome sums up a step over several targets: it is applied if it was applied to any.
type outcome struct {
	applied   bool
	firstSkip *skip
}

// add records what the step returned for one target: nil, a skip or a failure. It returns only a failure.
func (o *outcome) add(ending error) error {
	switch {
	case isFailure(ending):
		return ending
	case ending == nil:
		o.applied = true
	case o.firstSkip == nil:
		o.firstSkip = asSkip(ending)
	}
	return nil
}

func (o *outcome) err() error {
	if o.applied || o.firstSkip == nil {
		return nil
	}
	return o.firstSkip
}
