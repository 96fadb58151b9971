package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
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
}

// Schemas are what the source, as sent, and the target, as patched, must fit. Either may be Absent.
type Schemas struct {
	Source, Target document.Value
}

// PatchResult is the outcome of Patch.
type PatchResult struct {
	Target document.Value
	// Source and Environment are Absent unless a step wrote to them.
	Source, Environment document.Value
	// Original is the target as it was sent.
	Original document.Value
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
	patch, err := s.compilePatch(budget, request)
	if err != nil {
		return nil, err
	}
	if user := patch.program.FirstToUseSource(); user != nil && !request.Source.Exists() {
		return nil, fault.Invalid("/source", "source is required, since the step at %s uses it", fault.Other(user.Pointer))
	}

	record := trace.New(options.traceOptions(), s.limits, patch.program.Len())
	result, err := s.runPatch(budget, record, patch, request)
	if err == nil && options.Strict {
		err = fault.Strict(record.Diagnostics.Warnings())
	}
	if err != nil {
		return nil, &RunError{Err: err, Trace: record}
	}
	return result, nil
}

func (s *Service) compilePatch(budget *limit.Budget, request PatchRequest) (patch compiledPatch, err error) {
	var faults fault.List
	patch.program, err = s.patchProgram(budget, request)
	faults.Add(err)
	faults.Add(checkObject("environment", request.Environment))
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
	return program.Then(budget, request.Assignments, "/set")
}

func (s *Service) runPatch(budget *limit.Budget, record *trace.Trace, patch compiledPatch, request PatchRequest) (*PatchResult, error) {
	if err := s.checkDocument(budget, record, trace.Source, request.Source, patch.sourceSchema); err != nil {
		return nil, err
	}
	original := request.Target.Or(emptyObject)
	environment := request.Environment
	if !environment.IsSet() {
		environment = emptyObject
	}
	scope := engine.InPlace(request.Source, original, environment)
	scope.SuspectSwap = true
	scope.Guard = patch.guard
	scope.Merger = s.merger(patch.targetSchema)
	if err := engine.NewRun(budget, record).Execute(patch.program, scope); err != nil {
		return nil, err
	}

	result := &PatchResult{
		Target:      scope.Write[trace.Target].Value(),
		Source:      ifWritten(scope.Write[trace.Source]),
		Environment: ifWritten(scope.Write[trace.Environment]),
		Original:    original,
		Trace:       record,
	}
	return result, s.checkDocument(budget, record, trace.Target, result.Target, patch.targetSchema)
}

func ifWritten(doc *engine.Document) document.Value {
	if !doc.Written() {
		return document.Value{}
	}
	return doc.Value()
}
