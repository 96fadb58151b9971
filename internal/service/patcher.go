package service

import (
	"context"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Patcher runs one request on many texts, each with a budget of its own. It is not safe for concurrent use.
type Patcher struct {
	service   *Service
	request   PatchRequest
	options   Options
	compiled  compiledPatch
	selectors []patch.Selector
	known     definitions // of the text at hand

	// What has been found so far, in any text.
	documents int
	selected  []bool // by selector
	misses    patch.Misses
}

// NewPatcher checks and compiles a request. Its Target and TargetText are not used.
func (s *Service) NewPatcher(ctx context.Context, request PatchRequest, options Options) (*Patcher, error) {
	return s.newPatcher(s.newBudget(ctx, options), request, options)
}

func (s *Service) newPatcher(budget *limit.Budget, request PatchRequest, options Options) (*Patcher, error) {
	compiled, err := s.compilePatch(budget, request)
	if err != nil {
		return nil, err
	}
	if user := compiled.program.FirstToUseSource(); user != nil && !request.Source.Exists() {
		return nil, fault.Invalid("/source", "source is required, since the step at %s uses it", fault.Other(user.Pointer))
	}
	return &Patcher{
		service:   s,
		request:   request,
		options:   options,
		compiled:  compiled,
		selectors: patch.SelectorsOf(request.Select),
		selected:  make([]bool, len(request.Select)),
	}, nil
}

// Open reads a text as people save it. A fault's pointer into it is /targetText/N/..., with N a position in Items.
func (p *Patcher) Open(ctx context.Context, saved string, format document.Format) (*stream.Text, error) {
	return p.open(p.service.newBudget(ctx, p.options), saved, format)
}

func (p *Patcher) open(budget *limit.Budget, saved string, format document.Format) (*stream.Text, error) {
	if err := budget.Charge(limit.EditedByte, len(saved)); err != nil {
		return nil, err
	}
	if err := budget.Work(limit.BytesPerSpan * yaml.EstimateValues(saved)); err != nil {
		return nil, err
	}
	steps := document.NewObject(
		document.Field("spec", p.request.Spec),
		document.Field("allowWrites", p.request.AllowWrites),
		document.Field("denyWrites", p.request.DenyWrites),
	)
	file, err := edit.Open(yaml.Reader{Limits: budget.Limits, JSONStreams: true}, saved, format, steps)
	if err != nil {
		return nil, err
	}
	return stream.NewText(file, p.opensLists()), nil
}

// opensLists reports whether a List stands for its items. A spec that names `items` is written for the List itself.
func (p *Patcher) opensLists() bool {
	return len(p.selectors) > 0 || !p.compiled.program.NamesTargetField("items")
}

// PatchText patches each document of a text. It gives no no_match warning, since another text may hold a match.
func (p *Patcher) PatchText(ctx context.Context, text *stream.Text) (*PatchResult, error) {
	record := p.newTrace(len(text.Items))
	result, err := p.patchText(p.service.newBudget(ctx, p.options), record, text)
	return p.finish(record, result, err)
}

// NoMatches warns of each selector and step that has found nothing in any text so far.
func (p *Patcher) NoMatches() []fault.Diagnostic {
	if p.documents == 0 && p.compiled.program.Len() > 0 {
		return []fault.Diagnostic{fault.Warning(fault.NoMatch, textPointer, "there is no document to patch, only comments or nothing")}
	}
	var warnings []fault.Diagnostic
	for i, found := range p.selected {
		if !found {
			warnings = append(warnings, fault.Warning(fault.NoMatch, "/select/"+strconv.Itoa(i), "this selector fits no document"))
		}
	}
	return append(warnings, p.misses.Warnings()...)
}

// warnOfNoMatches ends a request that has only one target.
func (p *Patcher) warnOfNoMatches(record *trace.Trace) {
	for _, warning := range p.NoMatches() {
		record.Diagnostics.Add(warning)
	}
}

// newTrace has room for the steps on so many documents, up to the limit on steps.
func (p *Patcher) newTrace(documents int) *trace.Trace {
	steps := min(limit.Product(documents, p.compiled.program.Len()), p.service.limits.Steps)
	return trace.New(p.options.traceOptions(), p.service.limits, steps)
}

// finish lets a warning fail a strict request, and gives a failure its trace.
func (p *Patcher) finish(record *trace.Trace, result *PatchResult, err error) (*PatchResult, error) {
	if err == nil && p.options.Strict {
		err = fault.Strict(record.Diagnostics.Warnings())
	}
	if err != nil {
		return nil, &RunError{Err: err, Trace: record}
	}
	result.Trace = record
	return result, nil
}

// definitions returns those that have been compiled on a budget.
func (p *Patcher) definitions(budget *limit.Budget) *definitions {
	if p.known.budget != budget {
		p.known = definitions{service: p.service, budget: budget}
	}
	return &p.known
}

// checkTarget checks a target as patched.
func (p *Patcher) checkTarget(budget *limit.Budget, record *trace.Trace, sent, patched document.Value) error {
	doc := checkedDocument{role: trace.Target, value: patched, given: p.compiled.targetSchema}
	if p.options.Transitions {
		doc.old = sent
	}
	return p.definitions(budget).check(record, doc)
}
