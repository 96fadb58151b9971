package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// PatchReply is the outcome of Patch.
type PatchReply struct {
	Target document.Value
	// Source and Environment are Absent unless a step wrote to them.
	Source, Environment document.Value
	// Original is the target as it was sent.
	Original document.Value
	Trace    *trace.Trace
	options  Options
}

type patchRequest struct {
	source, target, environment document.Value
	program                     *engine.Program
	sourceSchema, targetSchema  *schema.Schema
}

// Patch runs a spec on a target. The body is a PatchRequest of api/openapi.yaml.
func (s *Service) Patch(ctx context.Context, body document.Value, options Options) (*PatchReply, error) {
	budget := s.newBudget(ctx)
	request, err := s.readPatchRequest(budget, body)
	if err != nil {
		return nil, err
	}
	scope := engine.InPlace(request.source, request.target, request.environment)
	scope.SuspectSwap = true
	scope.Merger = s.merger(request.targetSchema)

	run := engine.NewRun(budget, trace.New(options.traceOptions(), s.limits, request.program.Len()))
	if err := s.runPatch(budget, run, request, scope, options); err != nil {
		return nil, &RunError{Err: err, Trace: run.Trace()}
	}
	return &PatchReply{
		Target:      scope.Write[trace.Target].Value(),
		Source:      ifWritten(scope.Write[trace.Source]),
		Environment: ifWritten(scope.Write[trace.Environment]),
		Original:    request.target,
		Trace:       run.Trace(),
		options:     options,
	}, nil
}

var emptyObject = document.NewObject()

func (s *Service) readPatchRequest(budget *limit.Budget, body document.Value) (r patchRequest, err error) {
	var faults fault.List
	faults.Add(apispec.CheckEnvelope(s.limits, "PatchRequest", body))
	r = patchRequest{source: body.Get("source"), target: body.Get("target").Or(emptyObject), environment: emptyObject}
	if environment := body.Get("environment"); environment.IsSet() {
		r.environment = environment
	}
	if spec := body.Get("spec"); spec.Exists() {
		r.program, err = s.program(budget, spec, "/spec")
		faults.Add(err)
	}
	if faults.Err() == nil && !r.source.Exists() && r.program.FirstToUseSource() != nil {
		faults.Add(fault.Invalid("/source", "source is required, since the step at %s uses it", fault.Other(r.program.FirstToUseSource().Pointer)))
	}
	r.sourceSchema, err = s.schema(budget, body.Dig("schemas", "source"), "/schemas/source")
	faults.Add(err)
	r.targetSchema, err = s.schema(budget, body.Dig("schemas", "target"), "/schemas/target")
	faults.Add(err)
	return r, faults.Err()
}

func (s *Service) runPatch(budget *limit.Budget, run *engine.Run, r patchRequest, scope engine.Scope, options Options) error {
	if err := s.checkDocument(budget, run.Trace(), trace.Source, r.source, r.sourceSchema); err != nil {
		return err
	}
	if err := run.Execute(r.program, scope); err != nil {
		return err
	}
	if err := s.checkDocument(budget, run.Trace(), trace.Target, scope.Write[trace.Target].Value(), r.targetSchema); err != nil {
		return err
	}
	if options.Strict {
		return fault.Strict(run.Trace().Diagnostics.Warnings())
	}
	return nil
}

func ifWritten(doc *engine.Document) document.Value {
	if !doc.Written() {
		return document.Value{}
	}
	return doc.Value()
}

// Record returns the trace.
func (r *PatchReply) Record() *trace.Trace { return r.Trace }

// WriteJSON writes the PatchReply of api/openapi.yaml.
func (r *PatchReply) WriteJSON(w *document.Writer) {
	w.Open('{').Key("target").Value(r.Target).OptionalValue("source", r.Source).OptionalValue("environment", r.Environment)
	if r.options.Diff {
		w.Key("diff").Patch(r.Original, r.Target)
	}
	r.Trace.WriteMembers(w, r.options.Timings)
	w.Close('}')
}
