package service

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
)

// program returns the spec at pointer, checked and compiled.
func (s *Service) program(budget *limit.Budget, spec document.Value, pointer string) (*engine.Program, error) {
	recipe := cache.Recipe[*engine.Program]{
		Kind: "spec", Variant: pointer, Text: edit.Fingerprint(spec), Pointer: pointer, Source: spec, KeepsText: true,
	}
	return cache.Get(s.cache, budget, recipe, func(budget *limit.Budget, spec document.Value) (*engine.Program, error) {
		if err := budget.Charge(limit.DescribedValue, spec.Count()); err != nil {
			return nil, fault.Under(pointer, err)
		}
		if err := engine.RefuseBarePatch(spec); err != nil {
			return nil, fault.Under(pointer, err)
		}
		shapeFaults := fault.Under(pointer, apispec.Check(s.limits, "Spec", spec))
		program, compileFaults := engine.Compile(budget, spec, pointer)
		return program, apispec.WithCompileFaults(shapeFaults, compileFaults)
	})
}
