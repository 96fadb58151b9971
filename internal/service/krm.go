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

// KRM runs the function that a ResourceList's config names. It takes text, since the reply keeps its comments.
// A function that fails has an outcome; the error is for text that is no ResourceList, and for a limit.
func (s *Service) KRM(ctx context.Context, text string, format document.Format, options krm.Options) (*krm.Outcome, error) {
	budget := s.newBudget(ctx)
	list, err := krm.Read(s.limits, text, format)
	if err != nil {
		return nil, err
	}
	if err := apispec.CheckEnvelope(s.limits, "ResourceList", list.Value); err != nil {
		return nil, err
	}
	return krm.Run(budget, krmHost{service: s, budget: budget}, list, options)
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
