package apply

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// changeKinds are the kinds of change that a comparison looks for.
type changeKinds struct {
	added, modified, removed bool
}

// inside returns the fields that differ between two values of one type. Either may be Absent.
// It does not look into the parts that the two share, so it costs as little as the change.
func (k changeKinds) inside(t *mergeType, before, after document.Value) fieldset.Set {
	var fields []fieldset.Field
	if t.mergesFields() {
		fields = k.appendMembers(fields, t, before, after)
	}
	if t.mergesItems() {
		fields = k.appendItems(fields, t, before, after)
	}
	return fieldset.Of(fields)
}

func (k changeKinds) appendMembers(fields []fieldset.Field, t *mergeType, before, after document.Value) []fieldset.Field {
	if !before.Exists() {
		fields = slices.Grow(fields, after.Len())
	}
	for key, old := range before.Members() {
		if current := after.Get(key); !document.Identical(old, current) {
			fields = append(fields, k.field(fieldset.Named(key), t.field(key), old, current))
		}
	}
	for key, current := range after.Members() {
		if !before.Get(key).Exists() {
			fields = append(fields, k.field(fieldset.Named(key), t.field(key), document.Value{}, current))
		}
	}
	return fields
}

func (k changeKinds) appendItems(fields []fieldset.Field, t *mergeType, before, after document.Value) []fieldset.Field {
	oldItems := t.itemsByID(before)
	currentItems := t.itemsByID(after)
	for id, old := range oldItems {
		if current := currentItems[id]; !slices.EqualFunc(old, current, document.Identical) {
			fields = append(fields, k.item(t.elementOf(old[0]), t.items, old, current))
		}
	}
	for id, current := range currentItems {
		if oldItems[id] == nil {
			fields = append(fields, k.item(t.elementOf(current[0]), t.items, nil, current))
		}
	}
	return fields
}

// item compares the items that have one key. Several count as one atom, which is another thing than a lone item.
func (k changeKinds) item(element fieldset.Element, t *mergeType, before, after []document.Value) fieldset.Field {
	if len(before) > 1 && len(after) > 1 {
		return fieldset.Field{Element: element, IsMember: k.modified && !slices.EqualFunc(before, after, document.Equal)}
	}
	field := k.field(element, t, loneItem(before), loneItem(after))
	field.IsMember = field.IsMember || k.removed && len(before) > 1 || k.added && len(after) > 1
	return field
}

func loneItem(items []document.Value) document.Value {
	if len(items) != 1 {
		return document.Value{}
	}
	return items[0]
}

func (k changeKinds) field(element fieldset.Element, t *mergeType, before, after document.Value) fieldset.Field {
	field := fieldset.Field{Element: element}
	switch {
	case !before.Exists():
		field.IsMember = k.added && after.Exists()
	case !after.Exists():
		field.IsMember = k.removed
	default:
		field.IsMember = k.modified && changesAsAWhole(t, before, after)
	}
	if before.IsContainer() && k.removed || after.IsContainer() && (k.added || k.modified) {
		field.Below = k.inside(t, before, after)
	}
	return field
}

// changesAsAWhole reports whether two values differ in a way that no change to their parts accounts for.
// Null stands for a container with no parts, if the other value is one that has some.
func changesAsAWhole(t *mergeType, before, after document.Value) bool {
	hasParts := func(v document.Value) bool { return t.mergesParts(v) && v.Count() > 0 }
	isLike := func(v, container document.Value) bool {
		return v.Kind() == container.Kind() || v.Kind() == document.Null && t.kindOfNull() == container.Kind()
	}
	if hasParts(before) && isLike(after, before) || hasParts(after) && isLike(before, after) {
		return false
	}
	return !document.Equal(before, after)
}
