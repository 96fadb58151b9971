package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/lint"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// LintReply is the outcome of Lint.
type LintReply struct {
	Findings []fault.Diagnostic
}

// Lint examines a spec or a Composition. The body is a LintRequest of api/openapi.yaml. What Patch or Render
// would refuse is a finding; only a body of the wrong shape and a limit are errors.
func (s *Service) Lint(ctx context.Context, body document.Value) (*LintReply, error) {
	if err := s.checkLintRequest(body); err != nil {
		return nil, err
	}
	examine := s.lintSpec
	if body.Get("composition").IsSet() {
		examine = s.lintComposition
	}
	var refused refusals
	findings, err := examine(s.newBudget(ctx), body, &refused)
	if refused.take(err); refused.failure != nil {
		return nil, refused.failure
	}
	return &LintReply{Findings: append(refused.findings, findings...)}, nil
}

func (s *Service) checkLintRequest(body document.Value) error {
	if err := apispec.CheckEnvelope(s.limits, "LintRequest", body); err != nil {
		return err
	}
	subject, misplaced := "spec", []string{"definition", "crds"}
	if body.Get("composition").IsSet() {
		subject, misplaced = "composition", []string{"spec", "schemas"}
	}
	if !body.Get(subject).IsSet() {
		return fault.Invalid("", "either spec or composition is required")
	}
	var faults fault.List
	for _, field := range misplaced {
		if body.Get(field).IsSet() {
			faults.Add(fault.Invalid("/"+field, "%s cannot be used together with %s", field, subject))
		}
	}
	return faults.Err()
}

// refusals sorts errors into findings and the failure of the request.
type refusals struct {
	findings []fault.Diagnostic
	failure  error
}

func (r *refusals) take(err error) {
	switch {
	case err == nil:
	case fault.From(err).Code == fault.InvalidRequest || fault.From(err).Code == fault.UnsupportedFunction:
		r.findings = append(r.findings, lint.Refusals(err)...)
	case r.failure == nil:
		r.failure = err
	}
}

func (s *Service) lintSpec(budget *limit.Budget, body document.Value, refused *refusals) ([]fault.Diagnostic, error) {
	source, err := s.schema(budget, body.Dig("schemas", "source"), "/schemas/source")
	refused.take(err)
	target, err := s.schema(budget, body.Dig("schemas", "target"), "/schemas/target")
	refused.take(err)
	program, err := s.program(budget, body.Get("spec"), "/spec")
	if err != nil {
		return nil, err
	}
	return lint.Spec(budget, program, source, target)
}

// lintComposition goes past the cache, which holds no Composition that calls an unsupported function.
func (s *Service) lintComposition(budget *limit.Budget, body document.Value, refused *refusals) ([]fault.Diagnostic, error) {
	composition, err := reconcile.Compile(budget.Fork(), body.Get("composition"), "/composition")
	refused.take(err)
	schemas, err := s.compositionSchemas(budget, body, composition)
	if refused.take(err); composition == nil {
		return nil, nil
	}
	return lint.Composition(budget, composition, schemas)
}

// Record returns nil, since nothing ran.
func (r *LintReply) Record() *trace.Trace { return nil }

// WriteJSON writes the LintReply of api/openapi.yaml.
func (r *LintReply) WriteJSON(w *document.Writer) {
	w.Open('{').Key("findings").Open('[')
	for _, f := range r.Findings {
		w.Open('{').Key("severity").String(string(f.Severity)).Key("code").String(string(f.Code))
		w.Key("pointer").String(f.Pointer).Key("message").String(f.Message)
		trace.WritePlaces(w, f.Fault)
		w.Close('}')
	}
	w.Close(']').Close('}')
}
