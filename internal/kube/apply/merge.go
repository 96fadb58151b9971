package apply

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// merge lays a configuration over a live value. Both fit t. What it leaves alone keeps its order and spelling.
func merge(t *mergeType, live, config document.Value) document.Value {
	switch {
	case !config.Exists() || document.Identical(live, config):
		return live
	case live.Kind() == document.Object && t.mergesFields() && addsTo(live, config):
		return mergeFields(t, live, config)
	case live.Kind() == document.Array && t.mergesItems() && addsTo(live, config):
		return mergeItems(t, live, config)
	case document.Equal(live, config):
		return live
	default:
		return config
	}
}

// addsTo reports whether config merges into a container rather than replacing it. Null adds nothing.
func addsTo(container, config document.Value) bool {
	return container.Len() > 0 && (config.Kind() == container.Kind() || config.Kind() == document.Null)
}

func mergeFields(t *mergeType, live, config document.Value) document.Value {
	var added []document.Member
	for key, value := range config.Members() {
		if !live.Get(key).Exists() {
			added = append(added, document.Field(key, value))
		}
	}
	return live.EditMembers(func(key string, value document.Value) document.Value {
		return merge(t.field(key), value, config.Get(key))
	}).WithNewMembers(added)
}

// mergePair is an item of the configuration, with the live item of the same identity.
type mergePair struct {
	live, config document.Value
}

// mergeItems gives the applied items the configuration's order. The others keep their places as far as
// they can: each applied item that is met in its turn brings along those that the configuration puts before it.
func mergeItems(t *mergeType, live, config document.Value) document.Value {
	pairs, applied := pairItems(t, live.Items(), config.Items())
	merged := make([]document.Value, 0, live.Len()+config.Len())
	written := 0
	writeUpTo := func(end int) {
		for ; written < min(end, len(pairs)); written++ {
			merged = append(merged, merge(t.items, pairs[written].live, pairs[written].config))
		}
	}
	turn := nextShared(pairs, 0)
	for i, item := range live.Items() {
		switch {
		case applied[i] < 0:
			merged = append(merged, item)
		case applied[i] == turn:
			writeUpTo(turn + 1)
			turn = nextShared(pairs, turn+1)
		case turn == len(pairs): // a repeated item, whose place the API server gives to the next new one
			writeUpTo(written + 1)
		}
	}
	writeUpTo(len(pairs))
	if slices.EqualFunc(merged, live.Items(), document.Identical) {
		return live
	}
	return document.NewArray(merged...)
}

// pairItems also returns, for each live item, its position in the configuration or -1.
func pairItems(t *mergeType, live, config []document.Value) (pairs []mergePair, applied []int) {
	pairs = make([]mergePair, len(config))
	applied = make([]int, len(live))
	positions := make(map[itemID]int, len(config))
	for i, item := range config {
		pairs[i].config = item
		positions[t.idOf(item)] = i
	}
	for i, item := range live {
		at, isApplied := positions[t.idOf(item)]
		switch {
		case !isApplied:
			at = -1
		case pairs[at].live.Exists():
			pairs[at].live = document.NewNull() // repeated items are replaced, not merged
		default:
			pairs[at].live = item
		}
		applied[i] = at
	}
	return pairs, applied
}

// nextShared returns the position of the next pair that the live list has too, or len(pairs).
func nextShared(pairs []mergePair, from int) int {
	for from < len(pairs) && !pairs[from].live.Exists() {
		from++
	}
	return from
}

// remove takes a set of fields out of a value. A container that loses all it held becomes null.
func remove(t *mergeType, v document.Value, fields fieldset.Set) document.Value {
	switch {
	case t == nil || len(fields) == 0:
		return v
	case v.Kind() == document.Object && t.mergesFields():
		v = v.EditMembers(func(key string, member document.Value) document.Value {
			return removeChild(t.field(key), member, fields.Get(fieldset.Named(key)))
		})
	case v.Kind() == document.Array && t.mergesItems():
		v = v.EditItems(func(_ int, item document.Value) document.Value {
			return removeChild(t.items, item, fields.Get(t.elementOf(item)))
		})
	default:
		return v
	}
	if v.Len() == 0 {
		return document.NewNull()
	}
	return v
}

func removeChild(t *mergeType, child document.Value, removed fieldset.Field) document.Value {
	if removed.IsMember {
		return document.Value{}
	}
	return remove(t, child, removed.Below)
}
