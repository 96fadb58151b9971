package krm

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/stream"
)

// selected returns the items that any of some selectors picks, in the list's order, and which selectors pick none.
func (r *run) selected(given ...document.Value) (items []*item, idle []bool, err error) {
	values := make([]document.Value, len(r.items))
	for i, item := range r.items {
		values[i] = item.value
	}
	positions, idle, err := stream.SelectAny(r.budget, values, stream.SelectorsOf(given))
	for _, position := range positions {
		items = append(items, r.items[position])
	}
	return items, idle, err
}

func (r *run) selectSource(selector document.Value) (*item, error) {
	const pointer, namesShown = ConfigPointer + "/source", 3
	items, _, err := r.selected(selector)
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
	if selectors.Len() == 0 {
		return nil, nil
	}
	items, idle, err := r.selected(selectors.Items()...)
	for i := 0; err == nil && i < len(idle); i++ {
		if idle[i] {
			pointer := ConfigPointer + document.Path{document.Key("targets"), document.Index(i)}.Pointer()
			err = r.report(Result{Diagnostic: fault.Warning(fault.NoMatch, pointer, "this target selects no item")})
		}
	}
	return items, err
}
