// Package engine compiles patch specs into programs and runs them, keeping a trace of every read and write.
// Each kind of step is one file, and one line in stepKinds.
package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const (
	defaultType  = "FromCompositeFieldPath"
	patchSetType = "PatchSet"
)

// StepKind compiles one kind of step. Pointers in its faults are relative to the step.
type StepKind func(budget *limit.Budget, spec document.Value) (Action, error)

var stepKinds = map[string]StepKind{
	"FromCompositeFieldPath":   Copy(trace.Source, trace.Target),
	"ToCompositeFieldPath":     Copy(trace.Target, trace.Source),
	"FromEnvironmentFieldPath": Copy(trace.Environment, trace.Target),
	"ToEnvironmentFieldPath":   Copy(trace.Target, trace.Environment),
	"CombineFromComposite":     Combine(trace.Source, trace.Target),
	"CombineToComposite":       Combine(trace.Target, trace.Source),
	"CombineFromEnvironment":   Combine(trace.Environment, trace.Target),
	"CombineToEnvironment":     Combine(trace.Target, trace.Environment),
	"JSONPatch":                compileJSONPatch,
	"MergePatch":               compileMergePatch,
	"StrategicMergePatch":      compileStrategicMerge,
	"ServerSideApply":          compileServerSideApply,
	threeWayMergeType:          compileThreeWayMerge,
	setType:                    compileSet,
	removeType:                 compileRemove,
	moveType:                   compileMove,
	assertType:                 compileAssert,
	SearchReplaceType:          compileSearchReplace,
}

// Action is what a step does once its condition holds.
type Action interface {
	apply(*execution) error
	readsSource() bool
}

// Step is a compiled step. It is immutable.
type Step struct {
	trace.Step
	Action Action    // nil for a PatchSet
	Set    *PatchSet // nil for any other

	// Each of these is nil if the step has none.
	When    *Expression
	ForEach *Input
	Where   *Where
	Within  *Within
	Guard   *guard.Guard

	onlyReadsTarget bool // set for a step that narrows
	asserts         bool // it is an Assert, or its set holds one
}

// Narrows reports whether the step works on parts of the target, and not on the whole.
func (s *Step) Narrows() bool { return s.Where != nil || s.Within != nil || s.ForEach != nil }

// PatchSet is a named list of steps.
type PatchSet struct {
	Name    string
	Pointer string
	Steps   []*Step

	spec            document.Value
	onlyReadsTarget bool
	asserts         bool
}

// Program is a list of steps, ready to run. It is safe for concurrent use.
type Program struct {
	Steps      []*Step     // as written, with patch sets not expanded
	PatchSets  []*PatchSet // as written; set by Compile only
	length     int
	sourceUser *Step
	asserts    bool
}

// Len counts the steps with patch sets expanded.
func (p *Program) Len() int { return p.length }

// FirstToUseSource returns a step that cannot run without a source, or nil.
func (p *Program) FirstToUseSource() *Step { return p.sourceUser }

// MayBlock reports whether a missing field could stop the program part of the way through.
func (p *Program) MayBlock() bool {
	return slices.ContainsFunc(p.Steps, func(written *Step) bool {
		return slices.ContainsFunc(written.expansion(), func(step *Step) bool {
			patch := step.FieldPatch()
			return patch == nil || patch.Required || step.Narrows() || written.Narrows()
		})
	})
}

// FieldPatch returns what the step does if it is one of Crossplane's patches, and otherwise nil.
func (s *Step) FieldPatch() *FieldPatch {
	patch, _ := s.Action.(*FieldPatch)
	return patch
}

// Destination returns where the step writes, if it names one field path for that, and otherwise nil.
func (s *Step) Destination() *Destination {
	switch action := s.Action.(type) {
	case *FieldPatch:
		return &action.Destination
	case *SetField:
		return &action.Destination
	case *Move:
		return &action.Destination
	default:
		return nil
	}
}

// takesFromTarget reports whether the step copies a value out of the target.
func (s *Step) takesFromTarget() bool {
	return s.Route != nil && s.Route.From == trace.Target
}

// expansion returns the steps that run in the place of s.
func (s *Step) expansion() []*Step {
	if s.Set != nil {
		return s.Set.Steps
	}
	return []*Step{s}
}

func (s *Step) readsSource() bool {
	return s.When != nil && s.When.ReadsSource() || s.Action != nil && s.Action.readsSource()
}
