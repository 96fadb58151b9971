package krm

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/stream"
)

// selected returns the items that a selector picks.
func (r *run) selected(selector document.Value) ([]*item, error) {
	if r.index == nil {
		values := make([]document.Value, len(r.items))
		for i, item := range r.items {
			values[i] = item.value
		}
		var err error
		if r.index, err = stream.NewIndex(r.budget, values); err != nil {
			return nil, err
		}
	}
	positions, err := r.index.Select(r.budget, stream.SelectorOf(selector))
	items := make([]*item, len(positions))
	for i, position := range positions {
		items[i] = r.items[position]
	}
	return items, err
}

func (r *run) selectSource(selector document.Value) (*item, error) {
	const pointer, namesShown = ConfigPointer + "/source", 3
	items, err := r.selected(selector)
	switch {
	case err != nil:
		return nil, err
	case len(items) == 0:
		return nil, fault.New(fault.StepFailed, pointer, "source must select one item, and selects none")
	case len(items) == 1:
		return items[0], nil
	}
	var names []string
	for _, item := range items[:min(len(items), namesShown)] {
		names = append(names, item.name())
	}
	if len(items) > namesShown {
		names = append(names, "…")
	}
	return nil, fault.New(fault.StepFailed, pointer, "source must select one item, and selects %d", len(items)).WithDetail(strings.Join(names, ", "))
}

// selectTargets returns the items that any of the selectors picks, in the list's order.
func (r *run) selectTargets(selectors document.Value) ([]*item, error) {
	if !selectors.Exists() {
		return r.items, nil
	}
	picked := make([]bool, len(r.items))
	for i, selector := range selectors.Items() {
		items, err := r.selected(selector)
		if err == nil && len(items) == 0 {
			pointer := ConfigPointer + document.Path{document.Key("targets"), document.Index(i)}.Pointer()
			err = r.report(Result{Diagnostic: fault.Warning(fault.NoMatch, pointer, "this target selects no item")})
		}
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			picked[item.index] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.items), func(i *item) bool { return !picked[i.index] }), nil
}
