package service

import (
	"cmp"
	"context"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Batch runs one compiled patch on many sets of documents. Each has limits of its own, and they share the request's
// time. It is not safe for concurrent use.
type Batch struct {
	service *Service
	patch   *patch.Patch
	options Options
	budget  *limit.Budget
	trace   *trace.Trace
}

// NewBatch starts the clock on a batch.
func (s *Service) NewBatch(ctx context.Context, p *patch.Patch, options Options) *Batch {
	record := p.NewTrace(options.traceOptions(), s.limits, 1)
	return &Batch{service: s, patch: p, options: options, budget: s.newBudget(ctx, options), trace: record}
}

// Run runs one item. Its trace is valid until the next.
func (b *Batch) Run(documents Documents) (*patch.Result, error) {
	b.budget.BeginItem()
	b.trace.Reset()
	return b.service.runPatchInto(b.trace, b.budget, b.patch, documents, b.options)
}

// GoOn is called after each item, with its failure, if any, and the bytes that the caller has kept of its outcome.
// It returns the error that ends the whole batch.
func (b *Batch) GoOn(failure error, keptBytes int) error {
	if fault.EndsRequest(failure) && fault.From(failure).Code != fault.LimitExceeded {
		return failure
	}
	b.budget.BeginItem()
	if failure != nil {
		return cmp.Or(b.budget.CheckTime(), b.budget.Work(keptBytes))
	}
	return b.budget.Work(keptBytes)
}
