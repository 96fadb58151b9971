package service

import (
	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/cache"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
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
	return cache.Get(s.cache, kind, pointer+variant, part.SourceJSON(), func() (value T, bytes int, err error) {
		own := budget.Fork()
		if err := own.CheckItems(part.Count()); err != nil {
			return value, 0, fault.Under(pointer, err)
		}
		if err := own.Work(part.FrozenBytes()); err != nil {
			return value, 0, err
		}
		value, err = compile(own, part.Freeze())
		return value, part.FrozenBytes() + own.Grown(), err
	})
}

// program returns the spec at pointer, checked and compiled.
func (s *Service) program(budget *limit.Budget, spec document.Value, pointer string) (*engine.Program, error) {
	return compiled(s, budget, "spec", spec, pointer, func(budget *limit.Budget, spec document.Value) (*engine.Program, error) {
		shapeFaults := fault.Under(pointer, apispec.Check(s.limits, "Spec", spec))
		program, compileFaults := engine.Compile(budget, spec, pointer)
		return program, apispec.WithCompileFaults(shapeFaults, compileFaults)
	})
}

// schema returns the schema, CRD or XRD at pointer, compiled. It is nil if the request has none there.
func (s *Service) schema(budget *limit.Budget, source document.Value, pointer string) (*schema.Schema, error) {
	if !source.IsSet() {
		return nil, nil
	}
	found, err := cache.Get(s.cache, "schema", "", source.SourceJSON(), func() (*schema.Schema, int, error) {
		compiled, err := schema.Compile(budget.Fork(), source)
		if err != nil {
			return nil, 0, err
		}
		return compiled, compiled.Bytes(), nil
	})
	return found, fault.Under(pointer, err)
}
