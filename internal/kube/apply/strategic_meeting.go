package apply

import (
	"iter"
	"math/bits"
	"slices"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// The library cannot be stopped, and sorts a merged list by looking each item up in another.
const comparisonsPerAllowedItem = 50

// meeting is an object of the target and the object of a strategic merge patch that is merged into it.
type meeting struct {
	rules         strategicpatch.LookupPatchMeta
	target, patch document.Value
}

// only returns the meeting of one field.
func (m meeting) only(field string) meeting {
	pick := func(object document.Value, key string) document.Member { return document.Field(key, object.Get(key)) }
	m.target = document.NewObject(pick(m.target, field))
	m.patch = document.NewObject(pick(m.patch, field), pick(m.patch, orderDirective+field), pick(m.patch, deleteDirective+field))
	return m
}

// inner yields the meetings one level down, each with its path in the patch.
func (m meeting) inner() iter.Seq2[document.Path, meeting] {
	return func(yield func(document.Path, meeting) bool) {
		for key, patch := range m.patch.Members() {
			target := m.target.Get(key)
			if target.Kind() == document.Object && patch.Kind() == document.Object {
				rules, meta, err := m.rules.LookupPatchMetadataForStruct(key)
				if err == nil && !slices.Contains(meta.GetPatchStrategies(), "replace") && !yield(document.Keys(key), meeting{rules, target, patch}) {
					return
				}
			}
			if target.Kind() == document.Array && !m.yieldItems(key, yield) {
				return
			}
		}
	}
}

func (m meeting) yieldItems(key string, yield func(document.Path, meeting) bool) bool {
	rules, mergeKey, _ := m.list(key)
	if mergeKey == "" {
		return true
	}
	items := map[itemID]document.Value{}
	for _, item := range slices.Backward(m.target.Get(key).Items()) {
		items[scalarID(item.Get(mergeKey))] = item
	}
	for i, patch := range m.patch.Get(key).Items() {
		target, found := items[scalarID(patch.Get(mergeKey))]
		if found && !yield(document.Path{document.Key(key), document.Index(i)}, meeting{rules, target, patch}) {
			return false
		}
	}
	return true
}

func (m meeting) list(field string) (items strategicpatch.LookupPatchMeta, mergeKey string, merges bool) {
	items, meta, err := m.rules.LookupPatchMetadataForSlice(field)
	if err != nil {
		return nil, "", false
	}
	return items, meta.GetPatchMergeKey(), slices.Contains(meta.GetPatchStrategies(), "merge")
}

// comparisons estimates the library's work. It stops counting once that is past most.
func (m meeting) comparisons(most int) int {
	total := 0
	for key, patch := range m.patch.Members() {
		if patch.Kind() == document.Array {
			total += m.listComparisons(key)
		}
	}
	for _, inner := range m.inner() {
		if total > most {
			break
		}
		total += inner.comparisons(most - total)
	}
	return total
}

func (m meeting) listComparisons(key string) int {
	field := patchedField(key)
	target, patch := m.target.Get(field), m.patch.Get(key)
	_, mergeKey, merges := m.list(field)
	switch {
	case key == field && (!merges || !target.Exists()):
		return 0
	case key == field && repeatsKey(patch, mergeKey): // the lists inside such items pile up
		return sortingCost(target.Count() + patch.Count())
	default:
		return sortingCost(target.Len() + max(patch.Len(), m.patch.Get(field).Len()))
	}
}

func sortingCost(items int) int { return items * items * bits.Len(uint(items)) }

func repeatsKey(list document.Value, mergeKey string) bool {
	seen := map[itemID]bool{}
	for _, item := range list.Items() {
		if key := item.Get(mergeKey); key.Exists() {
			if seen[scalarID(key)] {
				return true
			}
			seen[scalarID(key)] = true
		}
	}
	return false
}
