package krm

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

var selectorFields = map[string]document.Path{
	"apiVersion": document.Keys("apiVersion"),
	"kind":       document.Keys("kind"),
	"name":       document.Keys("metadata", "name"),
	"namespace":  document.Keys("metadata", "namespace"),
}

func selects(selector, resource document.Value) bool {
	for key, wanted := range selector.Members() {
		if path, isField := selectorFields[key]; isField && resource.At(path).Text() != wanted.Str() {
			return false
		}
	}
	labels := resource.Dig("metadata", "labels")
	for key, wanted := range selector.Get("labels").Members() {
		if !labels.Get(key).IsSet() || labels.Get(key).Text() != wanted.Str() {
			return false
		}
	}
	return true
}

func (r *run) selected(selector document.Value) (items []*item, err error) {
	for _, item := range r.items {
		if err := r.budget.Work(selector.Size()); err != nil {
			return nil, err
		}
		if selects(selector, item.value) {
			items = append(items, item)
		}
	}
	return items, nil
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
