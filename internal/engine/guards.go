package engine

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// addGuard binds steps by a guard, which may be nil, until the function that it returns is called.
func (e *execution) addGuard(g *guard.Guard) (remove func()) {
	guards := e.guards
	guarded := e.guarded
	if g != nil {
		e.guards = append(e.guards, g)
		e.guarded = true
	}
	return func() {
		e.guards = guards
		e.guarded = guarded
	}
}

// beforeGuardedEdit takes a snapshot of the target, for checkGuards to compare with. A snapshot makes the next edit
// copy each container on its path, so none is taken if the guards allow any write at that path.
func (e *execution) beforeGuardedEdit(role trace.Role, path document.Path) error {
	if role != trace.Target {
		return fault.New(fault.ForbiddenWrite, "", "a guarded step may not write to the %s, as this one does at %.200s", role, path)
	}
	if e.unchecked != nil {
		return nil
	}
	for _, g := range e.guards {
		allowed, err := g.AllowsAnyWriteAt(e.budget, e.peek(trace.Target), path)
		if err != nil {
			return err
		}
		if !allowed {
			e.unchecked = new(e.target())
			break
		}
	}
	return nil
}

// checkGuards returns a forbidden_write if the step made a change that is forbidden. Otherwise it returns ending,
// which is what the step itself returned: nil, a skip or a failure.
func (e *execution) checkGuards(ending error) error {
	before := e.unchecked
	e.unchecked = nil
	if before == nil || isFailure(ending) {
		return ending
	}
	for _, g := range e.guards {
		if err := g.Check(e.budget, e.difference(*before)); err != nil {
			return err
		}
	}
	return ending
}

// difference is the change from an earlier target to the present one.
func (e *execution) difference(before document.Value) document.Change {
	return document.Change{Path: e.position.whole(nil), Before: before, After: e.target()}
}

// narrowedGuard is the guard of a step that narrows its target. Its author may have spelt the paths from the whole
// target, or from what any of its searches finds. So a denied path binds from each, and the allowed paths must cover
// the step's changes from one of them.
type narrowedGuard struct {
	guard     *guard.Guard
	uncovered []error // for each search: the first change that the allowed paths do not cover from what it found
}

// around returns the work with a check of the part that a search has found. n may be nil.
func (n *narrowedGuard) around(do work) work {
	if n == nil {
		return do
	}
	search := len(n.uncovered)
	n.uncovered = append(n.uncovered, nil)
	return func(inner *execution) error {
		inner.guarded = true
		before := inner.target()
		ending := do(inner)
		if isFailure(ending) {
			return ending
		}
		return cmp.Or(n.checkPart(inner.budget, search, inner.difference(before)), ending)
	}
}

func (n *narrowedGuard) checkPart(budget *limit.Budget, search int, change document.Change) error {
	if n.uncovered[search] == nil {
		n.uncovered[search] = n.guard.CheckAllowed(budget, change)
	}
	if fault.EndsRequest(n.uncovered[search]) {
		return n.uncovered[search]
	}
	return n.guard.CheckDenied(budget, change)
}

func (n *narrowedGuard) checkWhole(budget *limit.Budget, change document.Change) error {
	if err := n.guard.CheckDenied(budget, change); err != nil || slices.Contains(n.uncovered, nil) {
		return err
	}
	err := n.guard.CheckAllowed(budget, change)
	if err == nil || fault.EndsRequest(err) {
		return err
	}
	return n.uncovered[0]
}
