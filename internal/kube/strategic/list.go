package strategic

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// list is the merge of one list.
type list struct {
	*merger
	path     document.Path
	rules    Rules  // of the items
	mergeKey string // "" for a list of scalars
	merges   bool   // the patch's items join the target's, and do not replace them

	// unordered is the merged items before they are put in order: those that stayed, and then the new ones.
	unordered []item
}

// item is a value of a list, with its identity.
type item struct {
	id    itemID
	value document.Value
}

// itemID is a scalar: an item itself, or the value of its merge key.
type itemID struct {
	kind document.Kind
	text string
}

func (m *merger) newList(path document.Path, rules Rules) (*list, error) {
	items, meta, err := rules.LookupPatchMetadataForSlice(path[len(path)-1].Key)
	if err != nil {
		return nil, cannotMerge(path, "the kind has no such list")
	}
	return &list{merger: m, path: path, rules: items, mergeKey: meta.GetPatchMergeKey(), merges: hasStrategy(meta, "merge")}, nil
}

// listField merges two arrays. deletes means that the patch is that of a $deleteFromPrimitiveList.
func (m *merger) listField(path document.Path, rules Rules, old, patch document.Value, deletes bool) (document.Value, error) {
	l, err := m.newList(path, rules)
	if err != nil {
		return old, err
	}
	if !l.merges && !deletes {
		return m.replace(path, old, patch)
	}
	if old.Len()+patch.Len() == 0 {
		return old, nil
	}
	kind, err := l.kindOfItems(old, patch)
	if err != nil {
		return old, err
	}
	if deletes && kind != document.Object {
		deleted := document.NewSet(patch.Items())
		return arrayLike(old, slices.DeleteFunc(slices.Clone(old.Items()), deleted.Has)), nil
	}
	merged, err := l.merge(old, patch)
	return arrayLike(old, valuesOf(merged)), err
}

// kindOfItems returns the one kind of value that two lists hold.
func (l *list) kindOfItems(old, patch document.Value) (document.Kind, error) {
	if err := l.meter.Add(old.Len() + patch.Len()); err != nil {
		return document.Absent, err
	}
	kind := old.Item(0).Or(patch.Item(0)).Kind()
	isOther := func(v document.Value) bool { return v.Kind() != kind }
	isMixed := slices.ContainsFunc(old.Items(), isOther) || slices.ContainsFunc(patch.Items(), isOther)
	if isMixed || kind <= document.Null || kind == document.Array {
		return kind, cannotMerge(l.path, "its items and the target's must all be objects, or all be scalars of one type")
	}
	return kind, nil
}

// identify gives each value its identity. holder names the list in a failure.
func (l *list) identify(values []document.Value, holder string) ([]item, error) {
	items := make([]item, len(values))
	for i, v := range values {
		id, err := l.idOf(v, i, holder)
		if err != nil {
			return nil, err
		}
		items[i] = item{id: id, value: v}
	}
	return items, nil
}

// Hashing this much of an identity costs as much as merging a value.
const bytesPerValue = 256

func (l *list) idOf(v document.Value, index int, holder string) (itemID, error) {
	switch {
	case l.mergeKey == "" && v.IsContainer():
		return itemID{}, cannotMerge(l.path, "the list has no merge key, so item %d of %s must be a scalar", index, holder)
	case l.mergeKey != "":
		v = v.Get(l.mergeKey)
		if !v.Exists() || v.IsContainer() {
			return itemID{}, cannotMerge(l.path, "item %d of %s lacks the merge key: %s", index, holder, l.mergeKey)
		}
	}
	id := itemID{kind: v.Kind(), text: v.Text()}
	if v.IsNumber() {
		id.text = v.Decimal()
	}
	return id, l.meter.Add(len(id.text) / bytesPerValue)
}

func valuesOf(items []item) []document.Value {
	values := make([]document.Value, len(items))
	for i, each := range items {
		values[i] = each.value
	}
	return values
}

// arrayLike returns an array of the values, which is old itself if that holds just these.
func arrayLike(old document.Value, values []document.Value) document.Value {
	if old.Exists() && slices.EqualFunc(old.Items(), values, document.Identical) {
		return old
	}
	return document.NewArray(values...)
}
