package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// PatchReply is the outcome of Patch.
type PatchReply struct {
	Target document.Value
	// Source and Environment are Absent unless a step wrote to them.
	Source, Environment document.Value
	// Original is the target as it was sent.
	Original document.Value
	Trace    *engine.Trace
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
	scope.CustomKind = func(object document.Value) *kube.Custom {
		return s.schemaFor(object, request.targetSchema).Custom(object)
	}
	run := engine.NewRun(budget, options.traceOptions(), request.program.Len())
	if err := s.runPatch(budget, run, request, scope, options); err != nil {
		return nil, &RunError{Err: err, Trace: run.Trace()}
	}
	return &PatchReply{
		Target:      scope.Write[engine.Target].Value(),
		Source:      ifWritten(scope.Write[engine.Source]),
		Environment: ifWritten(scope.Write[engine.Environment]),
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
		faults.Add(fault.Invalid("/source", "source is required, since the step at %s uses it", r.program.FirstToUseSource().Pointer))
	}
	r.sourceSchema, err = s.schema(budget, body.Dig("schemas", "source"), "/schemas/source")
	faults.Add(err)
	r.targetSchema, err = s.schema(budget, body.Dig("schemas", "target"), "/schemas/target")
	faults.Add(err)
	return r, faults.Err()
}

func (s *Service) runPatch(budget *limit.Budget, run *engine.Run, r patchRequest, scope engine.Scope, options Options) error {
	if err := s.checkDocument(budget, run.Trace(), engine.Source, r.source, r.sourceSchema); err != nil {
		return err
	}
	if err := run.Execute(r.program, scope); err != nil {
		return err
	}
	if err := s.checkDocument(budget, run.Trace(), engine.Target, scope.Write[engine.Target].Value(), r.targetSchema); err != nil {
		return err
	}
	if options.Strict {
		return fault.Strict(run.Trace().Warnings)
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
func (r *PatchReply) Record() *engine.Trace { return r.Trace }

// WriteJSON writes the PatchReply of api/openapi.yaml.
func (r *PatchReply) WriteJSON(w *document.Writer) {
	w.Open('{').Key("target").Value(r.Target).OptionalValue("source", r.Source).OptionalValue("environment", r.Environment)
	if r.options.Diff {
		w.Key("diff").Patch(r.Original, r.Target)
	}
	r.Trace.WriteMembers(w, r.options.Timings)
	w.Close('}')
}
