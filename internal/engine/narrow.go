package engine

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A step's `within`, `forEach` and `where` narrow its target to parts of the whole. Each part becomes a document of its own,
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
		return e.checkGuards(e.narrow(step, nil, do))
	}

	own := &narrowedGuard{guard: step.Guard}
	before := e.target()
	ending := e.checkGuards(e.narrow(step, own, do))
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

// narrow does the work on each target. own is the step's guard, or nil.
func (e *execution) narrow(step *Step, own *narrowedGuard, do work) error {
	inside := func(search func(*execution, *Step, work) error) {
		next := own.around(do)
		do = func(outer *execution) error { return search(outer, step, next) }
	}
	// From the last search to the first.
	if step.Where != nil {
		inside((*execution).runWhere)
	}
	if step.ForEach != nil {
		inside((*execution).runForEach)
	}
	if step.Within != nil {
		inside((*execution).runWithin)
	}
	return do(e)
}

// runAtEach does some work with the value at each path for its target.
func (e *execution) runAtEach(paths []document.Path, do work) error {
	var all outcome
	for _, path := range paths {
		if err := all.add(e.runAt(path, do)); err != nil {
			return err
		}
	}
	return all.err()
}

func (e *execution) runAt(path document.Path, do work) error {
	inner := e.inner(func(doc *Document) document.Value { return doc.At(path) })
	inner.position.prefix = slices.Concat(e.position.prefix, path)
	ending := do(inner)
	if isFailure(ending) && len(path) > 0 {
		return failedIn(fmt.Sprintf("at %.200s", hideKeys(e.peek(trace.Target), path, path.String())), ending)
	}
	if part := inner.scope.Write[trace.Target]; part.written && !isFailure(ending) {
		if err := e.putBack(path, part.Value()); err != nil {
			return err
		}
	}
	return ending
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

// failedIn starts the message of a failure with the part of the target that it is about. Those of a guard and of an
// Assert say so themselves.
func failedIn(part string, err error) error {
	if !isFailure(err) || isRefuted(err) || fault.From(err).Code == fault.ForbiddenWrite {
		return err
	}
	return fault.About(part, err)
}

// outcome sums up a step over several targets: it is applied if it was applied to any.
type outcome struct {
	applied   bool
	firstSkip *skip
	refuted   fault.List // a false Assert goes on to the other targets
}

// add records what the step returned for one target: nil, a skip or a failure. It returns a failure that ends the step.
func (o *outcome) add(ending error) error {
	switch {
	case isRefuted(ending):
		o.refuted.Add(ending)
	case isFailure(ending) && o.refuted.Err() != nil:
		o.refuted.Add(ending)
		return o.refuted.Err()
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
	if o.applied || o.firstSkip == nil || o.refuted.Err() != nil {
		return o.refuted.Err()
	}
	return o.firstSkip
}
