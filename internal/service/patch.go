package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// PatchRequest is a spec and the documents to run it on. Only Spec is required, unless there are Assignments.
type PatchRequest struct {
	Documents
	Spec    document.Value
	Schemas Schemas
	// AllowWrites and DenyWrites are arrays of field paths that bind every step. Absent is no list.
	AllowWrites, DenyWrites document.Value
	// Redact is an array of the field paths of more secrets, in any document. It may be Absent.
	Redact document.Value
	// Assignments run after the spec. Their pointers are /set/N.
	Assignments engine.Assignments

	// Select holds selectors, as patch.SelectorOf reads them. Only documents that one of them fits are patched.
	Select     []document.Value
	Aliases    edit.Aliases
	WholeLists bool
	// IsSpec says that the request comes from a Spec.
	IsSpec bool
}

// Schemas are what the source, as sent, and the target, as patched, must fit. Either may be Absent.
type Schemas struct {
	Source, Target document.Value
}

// Documents are the parts of a request that are not compiled.
type Documents struct {
	Source, Target, Environment document.Value
	// TargetText stands in the place of Target: a file as it was saved, which is edited and not printed again.
	TargetText          *string
	KeepsTags, FromFile bool // as in patch.Call
}

// Shareable returns the request in a form that goroutines may share, as they may the patch that is compiled from it.
// The values of Assignments must be safe to share already.
func (r PatchRequest) Shareable() PatchRequest {
	for _, v := range []*document.Value{
		&r.Spec, &r.Source, &r.Target, &r.Environment, &r.Schemas.Source, &r.Schemas.Target, &r.AllowWrites, &r.DenyWrites, &r.Redact,
	} {
		*v = v.Shareable()
	}
	return r
}

// Or returns the documents, with those of another set in the place of any that are left out.
func (d Documents) Or(other Documents) Documents {
	d.Source = d.Source.Or(other.Source)
	d.Environment = d.Environment.Or(other.Environment)
	if !d.Target.Exists() && d.TargetText == nil {
		d.Target = other.Target
		d.TargetText = other.TargetText
	}
	return d
}

func (d Documents) check() error {
	var faults fault.List
	faults.Add(checkObject("environment", d.Environment))
	if d.TargetText != nil && d.Target.IsSet() {
		faults.Add(fault.Invalid(patch.TextPointer, "targetText cannot be used together with target"))
	}
	return faults.Err()
}

// Patch compiles a request and runs it.
func (s *Service) Patch(ctx context.Context, request PatchRequest, options Options) (*patch.Result, error) {
	budget := s.newBudget(ctx, options)
	p, err := s.compilePatch(budget, request)
	if err != nil {
		return nil, err
	}
	return s.runPatch(budget, p, request.Documents, options)
}

// CompilePatch checks and compiles a request, and keeps none of its documents.
func (s *Service) CompilePatch(ctx context.Context, request PatchRequest, options Options) (*patch.Patch, error) {
	return s.compilePatch(s.newBudget(ctx, options), request)
}

// RunPatch runs a compiled patch.
func (s *Service) RunPatch(ctx context.Context, p *patch.Patch, documents Documents, options Options) (*patch.Result, error) {
	return s.runPatch(s.newBudget(ctx, options), p, documents, options)
}

func (s *Service) compilePatch(budget *limit.Budget, request PatchRequest) (_ *patch.Patch, err error) {
	p := &patch.Patch{
		Selectors:     patch.SelectorsOf(request.Select),
		SelectPointer: "/select",
		WholeLists:    request.WholeLists,
		IsSpec:        request.IsSpec,
		Aliases:       request.Aliases,
		Spec:          request.Spec,
		AllowWrites:   request.AllowWrites,
		DenyWrites:    request.DenyWrites,
	}
	var faults fault.List
	p.Program, err = s.patchProgram(budget, request)
	faults.Add(err)
	faults.Add(request.check())
	p.Guard, err = guard.Compile(budget, request.AllowWrites, request.DenyWrites, "")
	faults.Add(err)
	p.Redact, err = secret.Compile(request.Redact, s.limits)
	faults.AddUnder("/redact", err)
	p.SourceSchema, err = s.schema(budget, request.Schemas.Source, "/schemas/source")
	faults.Add(err)
	p.TargetSchema, err = s.schema(budget, request.Schemas.Target, "/schemas/target")
	faults.Add(err)
	return p, faults.Err()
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
