package yamledit

import "github.com/patchbay-dev/patchbay/internal/document"

const noOrigin = -1

// origins says which item of before each item of after came from, so that comments move with their items.
// An item is known by its value, by the field that names it, or failing both by its position.
func origins(before, after document.Value) []int {
	from, taken := make([]int, after.Len()), make([]bool, before.Len())
	for i := range from {
		from[i] = noOrigin
	}
	for _, guess := range []func(int, document.Value) int{byValue(before), byName(before), byPosition} {
		for i, item := range after.Items() {
			if from[i] != noOrigin {
				continue
			}
			if origin := guess(i, item); origin != noOrigin && origin < len(taken) && !taken[origin] {
				from[i], taken[origin] = origin, true
			}
		}
	}
	return from
}

// byValue finds an item that has not moved, or a scalar that stood elsewhere.
func byValue(before document.Value) func(int, document.Value) int {
	scalars := map[string]int{}
	for i, item := range before.Items() {
		if !item.IsContainer() {
			scalars[item.Text()] = i
		}
	}
	return func(position int, item document.Value) int {
		if document.Identical(before.Item(position), item) {
			return position
		}
		if origin, found := scalars[item.Text()]; found && !item.IsContainer() {
			return origin
		}
		return noOrigin
	}
}

func byName(before document.Value) func(int, document.Value) int {
	matcher := document.NewItemMatcher(before)
	return func(_ int, item document.Value) int {
		if before.Len() == 1 && item.Get("name").Exists() && document.Equal(item.Get("name"), before.Item(0).Get("name")) {
			return 0 // the matcher needs two items to tell which field names them
		}
		return matcher.Match(noOrigin, item.Get)
	}
}

func byPosition(position int, _ document.Value) int { return position }
