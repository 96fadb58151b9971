package engine

import "slices"

// HasGuard reports whether any step has a guard of its own.
func (p *Program) HasGuard() bool {
	hasGuard := func(step *Step) bool { return step.Guard != nil }
	return slices.ContainsFunc(p.Steps, func(written *Step) bool {
		return hasGuard(written) || slices.ContainsFunc(written.expansion(), hasGuard)
	})
}

// IsGuarded reports whether any step has a guard or is an Assert. Aliases must then keep their values, or a change
// to an anchor would reach other fields after those had been checked.
func (p *Program) IsGuarded() bool { return p.asserts || p.HasGuard() }

// OnlyAsserts returns the program with no step but its Asserts.
func (p *Program) OnlyAsserts() *Program {
	return &Program{Steps: onlyAsserts(p.Steps), asserts: p.asserts}
}

func onlyAsserts(steps []*Step) (kept []*Step) {
	for _, step := range steps {
		if step.Type == assertType {
			kept = append(kept, step)
		}
		if step.Set == nil {
			continue
		}
		set := *step.Set
		if set.Steps = onlyAsserts(set.Steps); len(set.Steps) > 0 {
			use := *step
			use.Set = &set
			kept = append(kept, &use)
		}
	}
	return kept
}
