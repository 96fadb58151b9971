package krm

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

// selectSource returns nil if there is no selector.
func (r *run) selectSource(selector document.Value) (*item, error) {
	const pointer = ConfigPointer + "/source"
	const namesShown = 3
	if !selector.Exists() {
		return nil, nil
	}
	wanted := patch.SelectorOf(selector)
	items := slices.DeleteFunc(slices.Clone(r.items), func(item *item) bool { return !wanted.Fits(item.Value) })
	switch {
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
