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

// compiled returns what compile makes of the part of a request at pointer, from the cache if it can.
// compile gets a frozen copy, which it may keep, and a budget to charge for any other memory that it keeps.
func compiled[T any](s *Service, budget *limit.Budget, kind string, part document.Value, pointer string,
	compile func(*limit.Budget, document.Value) (T, error),
) (T, error) {
	return compiledWith(s, budget, kind, part, pointer, "", compile)
}

// compiledWith is compiled for a result that depends on more than the part. variant is a short text that tells
// one such result from another.
func compiledWith[T any](s *Service, budget *limit.Budget, kind string, part document.Value, pointer, variant string,
	compile func(*limit.Budget, document.Value) (T, error),
) (T, error) {
	return cache.Get(s.cache, budget, cache.Recipe[T]{
		Kind:    kind,
		Variant: pointer + variant,
		Text:    part.SourceJSON(),
		Pointer: pointer,
		Source:  part,
	}, compile)
}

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
