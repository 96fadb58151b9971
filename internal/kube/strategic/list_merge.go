package strategic

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// listPatch is the items of a patch, sorted by what they ask for.
type listPatch struct {
	items    []item
	indexes  []int          // where each of items stands in the patch
	deleted  map[itemID]int // with the index of the directive
	replaces bool
}

// merge joins the items of a patch with those of the target.
func (l *list) merge(old, patchItems document.Value) ([]item, error) {
	patch, err := l.readPatch(patchItems)
	if err != nil {
		return nil, err
	}
	if patch.replaces {
		for i, each := range patch.items {
			l.noteLeftDirectives(l.itemPath(patch.indexes[i]), each.value)
		}
		return l.arrange(patch.items, nil, firstPositions(patch.items))
	}

	staying, err := l.identify(old.Items(), "the target")
	if err != nil {
		return nil, err
	}
	staying = l.delete(staying, patch.deleted)
	stayingAt := firstPositions(staying)
	if l.mergeKey == "" {
		l.unordered = withoutRepeats(slices.Concat(staying, patch.items))
		return l.arrange(l.unordered, patch.items, stayingAt)
	}
	l.noteRegrouping(staying, stayingAt)
	l.unordered, err = l.mergeItems(staying, stayingAt, patch)
	if err != nil {
		return nil, err
	}
	return l.arrange(l.unordered, patch.items, stayingAt)
}

func (l *list) itemPath(index int) document.Path { return append(l.path, document.Index(index)) }

func (l *list) readPatch(values document.Value) (listPatch, error) {
	patch := listPatch{deleted: map[itemID]int{}}
	for i, v := range values.Items() {
		directive := v.Get(patchDirective)
		if directive.Str() == "replace" && l.mergeKey != "" {
			patch.replaces = true
			if v.Len() > 1 {
				l.noteLoss(l.itemPath(i), "has $patch: replace, which drops this item and every item of the target's list; "+
					"to replace one item, use $retainKeys")
			}
			continue
		}
		id, err := l.idOf(v, i, "the patch")
		switch {
		case err != nil:
			return patch, err
		case directive.Str() == "delete":
			patch.deleted[id] = i
		case directive.Exists():
			return patch, cannotMerge(l.path, "in item %d, $patch must be replace or delete", i)
		default:
			patch.items = append(patch.items, item{id: id, value: v})
			patch.indexes = append(patch.indexes, i)
		}
	}
	return patch, nil
}

func (l *list) delete(items []item, deleted map[itemID]int) []item {
	if len(deleted) == 0 {
		return items
	}
	gone := map[itemID]document.Value{}
	return slices.DeleteFunc(items, func(each item) bool {
		index, isDeleted := deleted[each.id]
		if !isDeleted {
			return false
		}
		if first, repeats := gone[each.id]; repeats && l.isPortList() && protocolOf(first) != protocolOf(each.value) {
			l.noteLoss(l.itemPath(index), "deletes the port under each of its protocols, since ports merge by %s alone", l.mergeKey)
		}
		gone[each.id] = each.value
		return true
	})
}

// mergeItems merges each item of the patch into the first with its key, or else appends it as it is.
func (l *list) mergeItems(merged []item, stayingAt positions, patch listPatch) ([]item, error) {
	addedAt := positions{}
	patched := map[itemID]document.Value{}
	for i, each := range patch.items {
		path := l.itemPath(patch.indexes[i])
		if at := max(stayingAt.of(each.id), addedAt.of(each.id)); at >= 0 {
			l.noteCollision(path, merged[at].value, patched[each.id], each.value)
			value, err := l.object(path, l.rules, merged[at].value, each.value)
			if err != nil {
				return nil, err
			}
			merged[at].value = value
		} else {
			l.noteLeftDirectives(path, each.value)
			addedAt[each.id] = len(merged)
			merged = append(merged, each)
		}
		patched[each.id] = each.value
	}
	return merged, nil
}

func withoutRepeats(items []item) []item {
	seen := make(map[itemID]bool, len(items))
	return slices.DeleteFunc(items, func(each item) bool {
		repeats := seen[each.id]
		seen[each.id] = true
		return repeats
	})
}
