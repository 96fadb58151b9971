package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const forEachPointer = "/forEach"

// compileTargetPath compiles a path that names any number of the target's values. pointer is relative to the step.
func compileTargetPath(budget *limit.Budget, text, pointer string) (*Input, error) {
	path, err := fieldpath.ParseStrict(text, budget.Limits)
	return &Input{Pointer: pointer, Path: path}, fault.Under(pointer, err)
}

// find returns all that a path names in a copy of the target.
func (e *execution) find(input *Input, root document.Value) (fieldpath.Matches, error) {
	if err := input.Path.CheckSyntax(e.budget, root); err != nil {
		return fieldpath.Matches{}, e.atField(input.Pointer, err)
	}
	matches, err := input.Path.Find(e.budget, root)
	return matches, e.atField(input.Pointer, err)
}

// skipForNothing ends a step whose path names nothing, and reports a near miss.
func (e *execution) skipForNothing(input *Input, root document.Value, misses []fieldpath.Lookup) *skip {
	var found hint
	for _, miss := range misses {
		if found = e.findTypoOrMisfit(root, input.Path, miss); !found.isEmpty() {
			break
		}
	}
	found = e.reportNearMiss(trace.Target, root, input, misses[0], found)
	reason := e.noSuchField(trace.Target, input.Path, found)
	e.recordRead(trace.Target, input, misses[0])
	return &skip{code: trace.CodeNoMatch, reason: reason, isNearMiss: !found.isEmpty()}
}

func (e *execution) runForEach(step *Step, do work) error {
	searched, err := e.searched(step)
	if err != nil {
		return err
	}
	root := searched.draft.Peek()
	matches, err := e.find(step.ForEach, root)
	switch {
	case err != nil:
		return err
	case step.asserts && matches.Misfit != nil:
		return e.atField(forEachPointer, e.notChecked(fault.From(matches.Misfit).Faults[0]))
	case len(matches.Paths) > 0:
		return e.runAtEach(matches.Paths, do)
	}
	nothing := e.skipForNothing(step.ForEach, root, matches.Misses)
	if step.asserts && nothing.isNearMiss {
		return e.atField(forEachPointer, e.notChecked(nothing.reason))
	}
	return nothing
}
