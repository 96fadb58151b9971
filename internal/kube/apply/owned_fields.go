package apply

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// appliedFields returns what applying a value would own inside it. The value fits t.
func appliedFields(t *mergeType, v document.Value) fieldset.Set {
	switch {
	case v.Kind() == document.Object && t.mergesFields():
		return appliedMembers(t, v)
	case v.Kind() == document.Array && t.mergesItems():
		return appliedItems(t, v)
	default:
		return nil
	}
}

// appliedMembers leaves out a declared container itself, unless it is null or an empty object: owning one
// field of a struct is not owning the struct.
func appliedMembers(t *mergeType, object document.Value) fieldset.Set {
	fields := make([]fieldset.Field, 0, object.Len())
	for key, value := range object.Members() {
		inner := t.field(key)
		isEmptyObject := value.Kind() == document.Object && value.Count() == 0
		fields = append(fields, fieldset.Field{
			Element:  fieldset.Named(key),
			IsMember: !t.declares(key) || !inner.mergesParts(value) || isEmptyObject,
			Below:    appliedFields(inner, value),
		})
	}
	return fieldset.Of(fields)
}

// appliedItems owns the items that share a key as one, with nothing inside.
func appliedItems(t *mergeType, list document.Value) fieldset.Set {
	fields := make([]fieldset.Field, 0, list.Len())
	for _, items := range t.itemsByID(list) {
		field := fieldset.Field{Element: t.elementOf(items[0]), IsMember: true}
		if len(items) == 1 {
			field.Below = appliedFields(t.items, items[0])
		}
		fields = append(fields, field)
	}
	return fieldset.Of(fields)
}

// withParents adds to a set the declared fields that lead to its members.
func withParents(t *mergeType, fields fieldset.Set) fieldset.Set {
	if t == nil {
		return fields
	}
	fields = slices.Clone(fields)
	for i, field := range fields {
		if name, isField := field.Name(); isField {
			fields[i].IsMember = field.IsMember || t.declares(name)
			fields[i].Below = withParents(t.field(name), field.Below)
		} else if field.HasKeys() {
			fields[i].Below = withParents(t.items, field.Below)
		}
	}
	return fields
}

// withAtomsWhole gives an owner the whole of any container that has become atomic since it set a part.
// It returns the set itself, and false, if there is none.
func withAtomsWhole(t *mergeType, fields fieldset.Set) (_ fieldset.Set, changed bool) {
	for i, field := range fields {
		inner := t.child(field.Element)
		if inner == nil || len(field.Below) == 0 || inner.isFreeForm() {
			continue
		}
		changedBelow := true
		if inner.isAtomicContainer() {
			field.IsMember = true
			field.Below = nil
		} else {
			field.Below, changedBelow = withAtomsWhole(inner, field.Below)
		}
		if !changedBelow {
			continue
		}
		if !changed {
			fields = slices.Clone(fields)
			changed = true
		}
		fields[i] = field
	}
	return fields, changed
}
