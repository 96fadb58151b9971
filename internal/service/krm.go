package service

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
)

// KRM runs the function that a request's config names. A function that fails has an outcome; the error is
// for text that is no ResourceList, and for a limit.
func (s *Service) KRM(ctx context.Context, request krm.Request, options Options) (*krm.Outcome, error) {
	budget := s.newBudget(ctx, options)
	host := krmHost{service: s, budget: budget, known: s.newDefinitions(budget)}
	outcome, err := krm.Run(budget, host, request, krm.Options{Strict: options.Strict, Timed: options.Timed, Secrets: s.Secrets(options)})
	if host.known.err != nil {
		return nil, host.known.err
	}
	return outcome, err
}

type krmHost struct {
	service *Service
	budget  *limit.Budget
	known   *definitions
}

func (h krmHost) CheckConfig(schema string, config document.Value) error {
	return apispec.CheckEnvelope(h.budget.Limits, schema, config)
}

func (h krmHost) Compile(spec document.Value, pointer string) (*engine.Program, error) {
	return h.service.program(h.budget, spec, pointer)
}

func (h krmHost) Kinds() patch.Kinds { return h.known }
