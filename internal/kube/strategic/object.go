package strategic

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

func (m *merger) object(path document.Path, rules Rules, target, patch document.Value) (document.Value, error) {
	if directive := patch.Get(patchDirective); directive.Exists() {
		return m.wholeObject(path, target, patch)
	}
	if err := m.meter.Add(target.Len()); err != nil {
		return target, err
	}
	retained, err := retainKeys(path, target, patch)
	if err != nil {
		return target, err
	}

	merged := document.NewDraft(retained)
	for _, key := range keysInMergeOrder(patch) {
		name := PatchedField(key)
		old := merged.Peek().Get(name)
		value, err := m.member(append(path, document.Key(name)), rules, old, patch, key)
		if err != nil {
			return target, err
		}
		if !document.Identical(value, old) {
			merged.Set(document.Keys(name), value)
		}
	}
	return merged.Value(), nil
}

// keysInMergeOrder returns the keys of a patch that each make one change. A list and its order make one together.
// Deletions go last, and so win where a patch adds the same value; kubectl does the two in a random order.
func keysInMergeOrder(patch document.Value) []string {
	var keys, deletions []string
	for key := range patch.Keys() {
		switch {
		case strings.HasPrefix(key, deleteDirective):
			deletions = append(deletions, key)
		case key == retainDirective:
		case !strings.HasPrefix(key, orderDirective) || !patch.Get(PatchedField(key)).Exists():
			keys = append(keys, key)
		}
	}
	return append(keys, deletions...)
}

// member returns what one key of a patch makes of a field, whose path ends with its name. Absent removes the field.
func (m *merger) member(path document.Path, rules Rules, old, patch document.Value, key string) (document.Value, error) {
	name := path[len(path)-1].Key
	deletes := strings.HasPrefix(key, deleteDirective)
	if order := patch.Get(orderDirective + name); order.Exists() && !deletes {
		return m.orderedList(path, rules, old, patch.Get(name), order)
	}

	value := patch.Get(key)
	switch {
	case value.Kind() == document.Null:
		return document.Value{}, nil
	case deletes && old.Kind() != value.Kind():
		return old, nil
	case old.Kind() != value.Kind() || !value.IsContainer():
		return m.replace(path, old, m.withoutDirectives(path, withoutNulls(value)))
	case value.Kind() == document.Array:
		return m.listField(path, rules, old, value, deletes)
	}

	inner, meta, err := rules.LookupPatchMetadataForStruct(name)
	if err != nil {
		return old, cannotMerge(path, "the kind has no such object")
	}
	if hasStrategy(meta, "replace") {
		return m.replace(path, old, value)
	}
	return m.object(path, inner, old, value)
}

// wholeObject follows the $patch directive of an object.
func (m *merger) wholeObject(path document.Path, target, patch document.Value) (document.Value, error) {
	switch patch.Get(patchDirective).Str() {
	case "replace":
		return m.replace(path, target, patch.Without(patchDirective))
	case "delete":
		return document.NewObject(), nil
	default:
		return target, cannotMerge(path, "$patch must be replace or delete")
	}
}

// replace puts a value of the patch in the place of an old one, whose key order and spelling of numbers it keeps.
func (m *merger) replace(path document.Path, old, value document.Value) (document.Value, error) {
	m.noteLeftDirectives(path, value)
	if !old.Exists() || !value.Exists() {
		return value, nil
	}
	if err := m.meter.Add(old.Count()); err != nil {
		return old, err
	}
	if document.Equal(old, value) {
		return old, nil
	}
	if !value.IsContainer() || value.Origin() != nil { // it keeps its text, and a file keeps its order
		return value, nil
	}
	respelt, err := document.FromAny(document.ToAny(value), old, value)
	return respelt.WithMarksOf(value), err
}

// retainKeys drops the fields that a $retainKeys directive does not list.
func retainKeys(path document.Path, target, patch document.Value) (document.Value, error) {
	list := patch.Get(retainDirective)
	if !list.Exists() {
		return target, nil
	}
	if list.Kind() != document.Array || slices.ContainsFunc(list.Items(), document.Value.IsContainer) {
		return target, cannotMerge(path, "$retainKeys must be a list of keys")
	}
	listed := document.NewSet(list.Items())
	for key, value := range patch.Members() {
		isField := key != retainDirective && key == PatchedField(key)
		if isField && value.IsSet() && !listed.Has(document.NewString(key)) {
			return target, cannotMerge(path, "$retainKeys must list every field beside it, and lacks %.80q", key)
		}
	}
	return target.EditMembers(func(key string, value document.Value) document.Value {
		if !listed.Has(document.NewString(key)) {
			return document.Value{}
		}
		return value
	}), nil
}

// withoutNulls drops the null fields of each object, in lists too.
func withoutNulls(v document.Value) document.Value {
	v = v.EditItems(func(_ int, item document.Value) document.Value { return withoutNulls(item) })
	return v.EditMembers(func(_ string, member document.Value) document.Value {
		if member.Kind() == document.Null {
			return document.Value{}
		}
		return withoutNulls(member)
	})
}

// withoutDirectives prepares a value that has nothing to merge with: each object that has a $patch is dropped whole.
func (m *merger) withoutDirectives(path document.Path, v document.Value) document.Value {
	if directive := v.Get(patchDirective); directive.Exists() {
		if directive.Str() != "delete" && v.Len() > 1 {
			m.noteLoss(path, "is dropped, since it has a $patch and the target has nothing there; leave the $patch out")
		}
		return document.Value{}
	}
	v = v.EditItems(func(i int, item document.Value) document.Value {
		return m.withoutDirectives(append(path, document.Index(i)), item)
	})
	return v.EditMembers(func(key string, member document.Value) document.Value {
		return m.withoutDirectives(append(path, document.Key(key)), member)
	})
}
