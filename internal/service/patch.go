package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// PatchRequest is a spec and the documents to run it on. Only Spec is required, unless there are Assignments.
type PatchRequest struct {
	Spec        document.Value
	Source      document.Value
	Target      document.Value
	Environment document.Value
	Schemas     Schemas
	// AllowWrites and DenyWrites are arrays of field paths that bind every step. Absent is no list.
	AllowWrites, DenyWrites document.Value
	// Assignments run after the spec. Their pointers are /set/N.
	Assignments engine.Assignments

	// TargetText stands in the place of Target: a file as it was saved, which is edited and not printed again.
	TargetText *string
	// Select holds selectors, as patch.SelectorOf reads them. Only documents that one of them fits are patched.
	Select  []document.Value
	Aliases edit.Aliases
}

// Schemas are what the source, as sent, and the target, as patched, must fit. Either may be Absent.
type Schemas struct {
	Source, Target document.Value
}

// PatchResult is the outcome of Patch.
type PatchResult struct {
	// Target is Absent for a text that does not hold exactly one document.
	Target document.Value
	Text   *edit.Result // nil unless the target was a text
	// Source and Environment are Absent unless a step wrote to them, in the only document that was patched.
	Source, Environment document.Value
	// Original is the target as it was sent.
	Original document.Value
	Patched  int // how many documents
	Trace    *trace.Trace
}

// compiledPatch holds the parts of a PatchRequest that are compiled. A schema that was not given is nil.
type compiledPatch struct {
	program                    *engine.Program
	guard                      *guard.Guard
	sourceSchema, targetSchema *schema.Schema
}

var emptyObject = document.NewObject()

// CheckPatch reports what is wrong with a request's spec and schemas, and runs nothing.
func (s *Service) CheckPatch(ctx context.Context, request PatchRequest, options Options) error {
	_, err := s.compilePatch(s.newBudget(ctx, options), request)
	return err
}

// Patch runs a spec on a target.
func (s *Service) Patch(ctx context.Context, request PatchRequest, options Options) (*PatchResult, error) {
	budget := s.newBudget(ctx, options)
	p, err := s.newPatcher(budget, request, options)
	if err != nil {
		return nil, err
	}
	record := p.newTrace(1)
	var result *PatchResult
	switch {
	case request.TargetText != nil:
		text, unreadable := p.open(budget, *request.TargetText, document.Unknown)
		if unreadable != nil {
			return nil, fault.Under(textPointer, unreadable)
		}
		result, err = p.patchSentText(budget, record, text)
	case len(request.Select) > 0:
		result, err = p.patchSelected(budget, record, request.Target.Or(emptyObject))
	default:
		result, err = p.patchValue(budget, record, request.Target.Or(emptyObject))
	}
	return p.finish(record, result, err)
}

func (s *Service) compilePatch(budget *limit.Budget, request PatchRequest) (patch compiledPatch, err error) {
	var faults fault.List
	patch.program, err = s.patchProgram(budget, request)
	faults.Add(err)
	faults.Add(checkObject("environment", request.Environment))
	if request.TargetText != nil && request.Target.IsSet() {
		faults.Add(fault.Invalid(textPointer, "targetText cannot be used together with target"))
	}
	patch.guard, err = guard.Compile(budget, request.AllowWrites, request.DenyWrites, "")
	faults.Add(err)
	patch.sourceSchema, err = s.schema(budget, request.Schemas.Source, "/schemas/source")
	faults.Add(err)
	patch.targetSchema, err = s.schema(budget, request.Schemas.Target, "/schemas/target")
	faults.Add(err)
	return patch, faults.Err()
}

func (s *Service) patchProgram(budget *limit.Budget, request PatchRequest) (program *engine.Program, err error) {
	switch {
	case request.Spec.Exists():
		program, err = s.program(budget, request.Spec, "/spec")
	case len(request.Assignments.Sets) > 0:
		program = &engine.Program{}
	default:
		err = checkGiven("spec", request.Spec)
	}
	if err != nil {
		return nil, err
	}
	return program.WithAssignments(budget, request.Assignments, "/set")
}

func (p *Patcher) patchValue(budget *limit.Budget, record *trace.Trace, target document.Value) (*PatchResult, error) {
	if err := p.checkSource(budget, record); err != nil {
		return nil, err
	}
	return p.patchDocument(budget, engine.NewRun(budget, record), target, nil)
}

func (p *Patcher) checkSource(budget *limit.Budget, record *trace.Trace) error {
	source := checkedDocument{role: trace.Source, value: p.request.Source, given: p.compiled.sourceSchema}
	return p.definitions(budget).check(record, source)
}

// patchDocument runs the program on one document. written is how a text spells it, or nil.
func (p *Patcher) patchDocument(budget *limit.Budget, run *engine.Run, target document.Value, written *yaml.Node) (*PatchResult, error) {
	environment := p.request.Environment
	if !environment.IsSet() {
		environment = emptyObject
	}
	scope := engine.InPlace(p.request.Source, target, environment)
	scope.SuspectSwap = true
	scope.Guard = p.compiled.guard
	definitions := p.definitions(budget)
	scope.Merger = definitions.merger(p.compiled.targetSchema)
	scope.Typing = definitions.typing(p.compiled.targetSchema)
	scope.Text = written
	if err := run.Execute(p.compiled.program, scope); err != nil {
		return nil, err
	}

	result := &PatchResult{
		Target:      scope.Write[trace.Target].Value(),
		Source:      ifWritten(scope.Write[trace.Source]),
		Environment: ifWritten(scope.Write[trace.Environment]),
		Original:    target,
		Patched:     1,
	}
	return result, p.checkTarget(budget, run.Trace(), target, result.Target)
}

func ifWritten(doc *engine.Document) document.Value {
	if !doc.Written() {
		return document.Value{}
	}
	return doc.Value()
}
