package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Merge is how a FieldPatch joins its value with the one that is there.
type Merge struct {
	Keep   bool // the old value wins, unless it is empty
	Append bool // arrays are joined
	Legacy bool // it was spelt as mergeOptions, which only classic Compositions know
}

func (m *Merge) apply(e *execution, path document.Path, old, incoming document.Value) (document.Value, error) {
	if !old.IsSet() || !incoming.IsSet() {
		return incoming, nil
	}
	old.Seal()
	if m.Append && old.Kind() == document.Array && incoming.Kind() == document.Array {
		incoming = withoutItemsOf(old, incoming)
	}
	if err := e.budget.Work(old.Size() + incoming.Size()); err != nil {
		return incoming, err
	}
	return m.values(e, slices.Clip(path), old, incoming)
}

// withoutItemsOf drops the items that old has. Crossplane does so only for the array that the patch names.
func withoutItemsOf(old, incoming document.Value) document.Value {
	const fewItems = 8
	isOld := func(item document.Value) bool {
		return slices.ContainsFunc(old.Items(), func(o document.Value) bool { return document.Equal(o, item) })
	}
	if incoming.Len() > fewItems {
		isOld = document.NewSet(old.Items()).Has
	}
	return document.NewArray(slices.DeleteFunc(slices.Clone(incoming.Items()), isOld)...)
}

func (m *Merge) values(e *execution, path document.Path, old, incoming document.Value) (document.Value, error) {
	switch {
	case incoming.Kind() == document.Null && m.Keep:
		return old, nil
	case !old.IsSet():
		return incoming, nil
	case old.Kind() == document.Object && incoming.Kind() == document.Object:
		return m.objects(e, path, old, incoming)
	case m.Append && incoming.Kind() == document.Array:
		return appendItems(e, path, old, incoming)
	case m.Keep && !isEmpty(old):
		return old, nil
	}
	if m.Keep && !old.IsContainer() && !document.Equal(old, incoming) {
		e.warn(fault.EmptyValueReplaced, "/policy", "a merge that keeps values replaced the one at "+path.String()+
			", since Crossplane takes false, 0 and the empty string for unset")
	}
	return incoming, nil
}

func (m *Merge) objects(e *execution, path document.Path, old, incoming document.Value) (document.Value, error) {
	merged := document.NewDraft(old)
	for key, value := range incoming.Members() {
		value, err := m.values(e, append(path, document.Key(key)), old.Get(key), value)
		if err != nil {
			return value, err
		}
		if !document.Identical(value, old.Get(key)) {
			merged.Set(document.Path{document.Key(key)}, value)
		}
	}
	if merged.Peek().Len() == 0 {
		return incoming, nil // Crossplane takes an object that stays empty for unset, so here even nulls arrive
	}
	return merged.Value(), nil
}

func appendItems(e *execution, path document.Path, old, incoming document.Value) (document.Value, error) {
	if old.Kind() != document.Array {
		return old, fault.Failed("cannot append an array to %s, which is %s", path, old.Kind())
	}
	if err := e.budget.WaitForRoom(old.Size() + incoming.Size()); err != nil {
		return old, err
	}
	if err := e.budget.CheckItems(incoming.Count()); err != nil {
		return old, err
	}
	return document.NewArray(slices.Concat(old.Items(), incoming.Items())...), nil
}

func isEmpty(v document.Value) bool {
	switch v.Kind() {
	case document.Bool:
		return !v.IsTrue()
	case document.Integer, document.Float:
		return v.Float() == 0
	default:
		return v.Text() == "" && v.Len() == 0
	}
}
