package krm

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

// selected returns the items that any of some selectors picks, in the list's order, and which selectors pick none.
func (r *run) selected(given ...document.Value) (items []*item, picksNone []bool, err error) {
	values := make([]document.Value, len(r.items))
	for i, item := range r.items {
		values[i] = item.value
	}
	positions, picksNone, err := patch.SelectAny(r.budget, values, patch.SelectorsOf(given))
	for _, position := range positions {
		items = append(items, r.items[position])
	}
	return items, picksNone, err
}

func (r *run) selectSource(selector document.Value) (*item, error) {
	const pointer = ConfigPointer + "/source"
	const namesShown = 3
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
	items, picksNone, err := r.selected(selectors.Items()...)
	if err != nil {
		return nil, err
	}
	for i := range picksNone {
		if !picksNone[i] {
			continue
		}
		pointer := ConfigPointer + "/targets/" + strconv.Itoa(i)
		if err := r.report(Result{Diagnostic: fault.Warning(fault.NoMatch, pointer, "this target selects no item")}); err != nil {
			return nil, err
		}
	}
	return items, nil
}
