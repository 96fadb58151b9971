package lint

import (
	"fmt"
	"iter"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// subject is a document that steps read or write, as far as it is known.
type subject struct {
	name  string        // for messages
	shape *schema.Shape // nil if nothing is known
}

// scope holds a subject for each trace.Role.
type scope [trace.Environment + 1]subject

// use is a step in one of the places where it runs.
type use struct {
	*engine.Step
	patch       *engine.FieldPatch // nil for any other kind of step
	conditional bool               // it, or the step that brings in its patch set, has a `when`, or narrows its target
	narrowed    bool               // either narrows, so its paths do not start at the whole target
	via         *engine.Step       // that step; nil unless it is in a set
}

// uses yields the steps of a program with patch sets expanded.
func uses(program *engine.Program) iter.Seq[use] {
	return func(yield func(use) bool) {
		for _, written := range program.Steps {
			steps := []*engine.Step{written}
			var via *engine.Step
			if written.Set != nil {
				steps = written.Set.Steps
				via = written
			}
			for _, step := range steps {
				u := use{Step: step, patch: step.FieldPatch(), via: via, narrowed: step.Narrows() || written.Narrows()}
				u.conditional = step.When != nil || written.When != nil || u.narrowed
				if !yield(u) {
					return
				}
			}
		}
	}
}

// checkProgram examines each step of a program. conditional says that the whole program has a `when`.
func (l *linter) checkProgram(program *engine.Program, s *scope, conditional bool) {
	for _, written := range program.Steps {
		if written.Set != nil {
			l.usedSets[written.Set] = true
			l.checkNarrowing(written, s[trace.Target])
			l.checkPortability(written)
		}
	}
	for u := range uses(program) {
		u.conditional = u.conditional || conditional
		l.checkStep(u, s)
	}
	l.checkOverwrites(program, s)
}

func (l *linter) checkStep(u use, s *scope) {
	if !l.spend(0) {
		return
	}
	narrowed := *s
	s = &narrowed
	target := &s[trace.Target]
	if u.via != nil {
		*target = l.checkNarrowing(u.via, *target)
	}
	*target = l.checkNarrowing(u.Step, *target)
	switch action := u.Action.(type) {
	case *engine.FieldPatch:
		l.checkFieldPatch(u, s)
	case *engine.SetField:
		l.checkSetField(action, u.Pointer, target)
	case *engine.Remove:
		l.followOld(target, action.Field, "", u.Pointer)
	case *engine.Move:
		l.checkMove(action, u.Pointer, *target)
	case interface{ Patch() *engine.PatchInput }:
		for _, input := range action.Patch().Inputs {
			l.follow(&s[trace.Source], input.Path, u.Pointer+input.Pointer)
		}
	}
	l.checkPortability(u.Step)
}

// checkNarrowing checks the paths of a step's within, forEach and guards, and returns what its target is then.
func (l *linter) checkNarrowing(step *engine.Step, target subject) subject {
	if step.Guard != nil && !step.Narrows() {
		// A misspelt path in denyWrites denies nothing.
		for _, path := range step.Guard.Paths() {
			if l.spend(0) {
				l.follow(&target, path.Path, path.Pointer)
			}
		}
	}
	if w := step.Within; w != nil {
		pointer := step.Pointer + w.Pointer
		if shape := l.follow(&target, w.Path, pointer); !shape.Allows(document.String) {
			l.report(fault.TypeMismatch, pointer, "%.200s of %s is %s, and within needs a string", w.Path, target.name, kindsOf(shape))
		}
		target.shape = nil
	}
	if step.ForEach != nil {
		target = l.each(target, step.ForEach, step.Pointer)
	}
	if step.Where != nil {
		target.shape = nil
	}
	return target
}

// each returns the subject that stands for each value that a path names.
func (l *linter) each(target subject, values *engine.Input, pointer string) subject {
	return subject{
		name:  fmt.Sprintf("%.200s of %s", values.Path, target.name),
		shape: l.follow(&target, values.Path, pointer+values.Pointer),
	}
}

func (l *linter) checkSetField(set *engine.SetField, pointer string, target *subject) {
	shape := l.follow(target, set.ToPath, pointer+set.ToPointer)
	kinds, field := document.KindsOf(set.Value.Kind()), "/value"
	if set.Expression != nil {
		kinds, field = set.Expression.Kinds(), "/expression"
	}
	if !fits(kinds&^null, shape) {
		l.report(fault.TypeMismatch, pointer+field, "the value is %s, but %.200s of %s takes %s", kinds, set.ToPath, target.name, kindsOf(shape))
	}
}

func (l *linter) checkMove(move *engine.Move, pointer string, target subject) {
	if move.Each != nil {
		target = l.each(target, move.Each, pointer)
	}
	l.followOld(&target, &move.From, move.ToPath.String(), pointer)
	l.follow(&target, move.ToPath, pointer+move.ToPointer)
}

func (l *linter) checkFieldPatch(u use, s *scope) {
	p := u.patch
	inputs := make([]flow, len(p.Inputs))
	for i, input := range p.Inputs {
		inputs[i] = flowOf(l.follow(&s[p.From], input.Path, u.Pointer+input.Pointer), input)
		if !l.spend(len(inputs[i].values)) {
			return
		}
	}
	var to *schema.Shape
	if l.setting == pipelineComposition && p.To == trace.Source && reconcile.IsIgnored(p.ToPath.Segments()[0].Segment) {
		l.report(fault.IgnoredWrite, u.Pointer+p.ToPointer, "%s", reconcile.IgnoredWriteMessage(p.ToPath.String()))
	} else {
		to = l.follow(&s[p.To], p.ToPath, u.Pointer+p.ToPointer)
	}
	l.checkTypes(u, inputs, subject{name: s[p.To].name, shape: to})
}

// checkPatchSets reports the sets that nothing uses, and examines their steps as far as s allows.
func (l *linter) checkPatchSets(sets []*engine.PatchSet, s *scope) {
	latest := map[string]*engine.PatchSet{}
	for _, set := range sets {
		latest[set.Name] = set
	}
	for _, set := range sets {
		switch {
		case l.usedSets[set]:
			continue
		case latest[set.Name] != set:
			l.report(fault.UnusedPatchSet, set.Pointer, "patch set %.80q is never used, because %s has the same name",
				set.Name, fault.Other(latest[set.Name].Pointer))
		default:
			l.report(fault.UnusedPatchSet, set.Pointer, "patch set %.80q is never used", set.Name)
		}
		l.checkProgram(&engine.Program{Steps: set.Steps}, s, false)
	}
}
