package service

import (
	"cmp"
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

func (s *Service) runPatch(budget *limit.Budget, p *patch.Patch, documents Documents, options Options) (*patch.Result, error) {
	return s.runPatchInto(p.NewTrace(options.traceOptions(), s.limits, 1), budget, p, documents, options)
}

func (s *Service) runPatchInto(record *trace.Trace, budget *limit.Budget, p *patch.Patch, documents Documents, options Options) (*patch.Result, error) {
	if err := cmp.Or(documents.check(), p.CheckHasSource(documents.Source)); err != nil {
		return nil, err
	}
	call := s.newCall(budget, documents, options)
	call.Trace = record
	if documents.TargetText == nil {
		result, err := p.RunOnValue(call, documents.Target)
		if err == nil {
			err = p.AddDiff(call, result)
		}
		return result, withTrace(err, call.Trace)
	}
	text, err := p.Open(budget, *documents.TargetText, document.Unknown)
	if err != nil {
		return nil, fault.Under(patch.TextPointer, err)
	}
	text.OrEmptyObject()
	if call.Diff && len(text.File.Values()) > 1 {
		return nil, fault.Invalid(patch.TextPointer, "diff is a patch for one document, and the text has several; ask for changes=true")
	}
	result, err := p.RunOnText(call, text)
	if err == nil {
		err = cmp.Or(p.AddDiff(call, result), p.AddFollowers(call, result, text))
	}
	addLine := func(f *fault.Fault) { patch.AddLine(f, text) }
	call.Trace.Diagnostics.Rewrite(addLine)
	return result, withTrace(fault.Rewrite(err, addLine), call.Trace)
}

// NewCall starts a run with a budget of its own, for a caller that makes its own targets and gives the call its trace.
func (s *Service) NewCall(ctx context.Context, documents Documents, options Options) patch.Call {
	return s.newCall(s.newBudget(ctx, options), documents, options)
}

func (s *Service) newCall(budget *limit.Budget, documents Documents, options Options) patch.Call {
	return patch.Call{
		Budget:      budget,
		Kinds:       s.newDefinitions(budget),
		Source:      documents.Source,
		Environment: documents.Environment,
		KeepsTags:   documents.KeepsTags,
		FromFile:    documents.FromFile,
		ShowSecrets: s.Secrets(options) == nil,
		Diff:        options.Diff,
		Changes:     options.Changes,
		Strict:      options.Strict,
		Transitions: options.Transitions,
	}
}

func withTrace(err error, record *trace.Trace) error {
	if err == nil {
		return nil
	}
	return &RunError{Err: err, Trace: record}
}
