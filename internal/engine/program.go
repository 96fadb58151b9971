// Package engine compiles patch specs into programs and runs them, keeping a trace of every read and write.
// Each kind of step is one file, and one line in stepKinds.
package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/expression"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	defaultType  = "FromCompositeFieldPath"
	patchSetType = "PatchSet"
)

// StepKind compiles one kind of step. Pointers in its faults are relative to the step.
type StepKind func(budget *limit.Budget, spec document.Value) (Action, error)

var stepKinds = map[string]StepKind{
	"FromCompositeFieldPath":   Copy(Source, Target),
	"ToCompositeFieldPath":     Copy(Target, Source),
	"FromEnvironmentFieldPath": Copy(Environment, Target),
	"ToEnvironmentFieldPath":   Copy(Target, Environment),
	"CombineFromComposite":     Combine(Source, Target),
	"CombineToComposite":       Combine(Target, Source),
	"CombineFromEnvironment":   Combine(Environment, Target),
	"CombineToEnvironment":     Combine(Target, Environment),
	"JSONPatch":                compileJSONPatch,
	"MergePatch":               compileMergePatch,
	"StrategicMergePatch":      compileStrategicMerge,
	"ServerSideApply":          compileServerSideApply,
	"SearchReplace":            compileSearchReplace,
}

// Action is what a step does once its condition holds.
type Action interface {
	apply(*Run) error
	readsSource() bool
}

// Step is a compiled step. It is immutable.
type Step struct {
	Pointer string // where it is written in the request
	Name    string
	Type    string
	When    *expression.Program // nil if there is none
	Action  Action              // nil for a PatchSet
	Set     *PatchSet           // nil for any other
}

// PatchSet is a named list of steps.
type PatchSet struct {
	Name    string
	Pointer string
	Steps   []*Step
}

// Program is a list of steps, ready to run. It is safe for concurrent use.
type Program struct {
	Steps      []*Step     // as written, with patch sets not expanded
	PatchSets  []*PatchSet // as written; set by Compile only
	length     int
	sourceUser *Step
}

// Len counts the steps with patch sets expanded.
func (p *Program) Len() int { return p.length }

// FirstToUseSource returns a step that cannot run without a source, or nil.
func (p *Program) FirstToUseSource() *Step { return p.sourceUser }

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
