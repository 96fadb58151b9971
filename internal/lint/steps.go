package lint

import (
	"iter"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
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
	conditional bool               // it, or the step that brings in its patch set, has a `when`
	via         *engine.Step       // that step; nil unless it is in a set
}

// uses yields the steps of a program with patch sets expanded.
func uses(program *engine.Program) iter.Seq[use] {
	return func(yield func(use) bool) {
		for _, written := range program.Steps {
			steps, via := []*engine.Step{written}, (*engine.Step)(nil)
			if written.Set != nil {
				steps, via = written.Set.Steps, written
			}
			for _, step := range steps {
				if !yield(use{Step: step, patch: step.FieldPatch(), conditional: step.When != nil || written.When != nil, via: via}) {
					return
				}
			}
		}
	}
}

// checkProgram takes conditional to mean that there is a condition on the whole program.
func (l *linter) checkProgram(program *engine.Program, s *scope, conditional bool) {
	for _, written := range program.Steps {
		if written.Set != nil {
			l.usedSets[written.Set] = true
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
	if u.patch != nil {
		l.checkFieldPatch(u, s)
	} else if whole, takesPatch := u.Action.(interface{ Patch() *engine.PatchInput }); takesPatch {
		for _, input := range whole.Patch().Inputs {
			l.follow(&s[trace.Source], input.Path, u.Pointer+input.Pointer)
		}
	}
	l.checkPortability(u.Step)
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
	if l.setting != bareSpec && p.To == trace.Source && reconcile.IsIgnored(p.ToPath.Segments()[0].Segment) {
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
			l.report(fault.UnusedPatchSet, set.Pointer, "patch set %.80q is never used, because %s has the same name", set.Name, fault.Other(latest[set.Name].Pointer))
		default:
			l.report(fault.UnusedPatchSet, set.Pointer, "patch set %.80q is never used", set.Name)
		}
		l.checkProgram(&engine.Program{Steps: set.Steps}, s, false)
	}
}
