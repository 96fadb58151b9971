package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// KRMRequest is a ResourceList. It is text, since the reply keeps its comments.
type KRMRequest struct {
	Text   string
	Format document.Format
	// Settings are those of a search-replace. They take precedence over the function config's.
	Settings []document.Member
}

// KRM runs the function that a ResourceList's config names. A function that fails has an outcome; the error is
// for text that is no ResourceList, and for a limit.
func (s *Service) KRM(ctx context.Context, request KRMRequest, options Options) (*krm.Outcome, error) {
	budget := s.newBudget(ctx, options)
	list, err := krm.Read(s.limits, request.Text, request.Format)
	if err != nil {
		return nil, err
	}
	if err := apispec.CheckEnvelope(s.limits, "ResourceList", list.Value); err != nil {
		return nil, err
	}
	host := krmHost{service: s, budget: budget}
	return krm.Run(budget, host, list, krm.Options{Settings: request.Settings, Strict: options.Strict, Timed: options.Timed})
}

type krmHost struct {
	service *Service
	budget  *limit.Budget
}

func (h krmHost) CheckConfig(schema string, config document.Value) error {
	return apispec.CheckEnvelope(h.budget.Limits, schema, config)
}

func (h krmHost) Compile(spec document.Value, pointer string) (*engine.Program, error) {
	return h.service.program(h.budget, spec, pointer)
}

func (h krmHost) Merger() kube.Merger { return h.service.merger(nil) }

func (h krmHost) CheckTarget(record *trace.Trace, target document.Value) error {
	return h.service.checkDocument(h.budget, record, trace.Target, target, nil)
}
