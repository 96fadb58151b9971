package apply

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// itemID is equal for two items of a set or list map just when they are the same item.
type itemID struct {
	text string
	bare bool // text is the content of a lone string, which spares building one
}

func (k listKey) of(item document.Value) document.Value { return item.Get(k.name).Or(k.fallback) }

// identifies reports whether an item has an identity: it is a scalar in a set, or has some key of a list map.
func (t *mergeType) identifies(item document.Value) bool {
	if len(t.keys) == 0 {
		return item.IsSet() && !item.IsContainer()
	}
	return item.Kind() == document.Object &&
		slices.ContainsFunc(t.keys, func(key listKey) bool { return key.of(item).Exists() }) &&
		!slices.ContainsFunc(t.keys, func(key listKey) bool { return key.of(item).IsContainer() })
}

// identityPhrase says what identifies asks of an item.
func (t *mergeType) identityPhrase() string {
	if len(t.keys) == 0 {
		return "a scalar, since the list is a set"
	}
	return "an object with the list's key (" + t.keyNames() + ")"
}

func (t *mergeType) keyNames() string {
	names := make([]string, len(t.keys))
	for i, key := range t.keys {
		names[i] = key.name
	}
	return strings.Join(names, ", ")
}

func (t *mergeType) idOf(item document.Value) itemID {
	switch len(t.keys) {
	case 0:
		return scalarID(item)
	case 1:
		return scalarID(t.keys[0].of(item))
	}
	text := make([]byte, 0, 64)
	for _, key := range t.keys {
		if id := scalarID(key.of(item)); id.bare {
			text = document.AppendQuoted(text, id.text)
		} else {
			text = append(text, id.text...)
		}
		text = append(text, ',')
	}
	return itemID{text: string(text)}
}

func scalarID(v document.Value) itemID {
	if v.IsNumber() {
		return itemID{text: v.Decimal()}
	}
	return itemID{text: v.Text(), bare: v.Kind() == document.String}
}

// itemsByID groups the items of a list by their identity. Only a live object may have several with one.
func (t *mergeType) itemsByID(list document.Value) map[itemID][]document.Value {
	items := list.Items()
	groups := make(map[itemID][]document.Value, len(items))
	for i, item := range items {
		id := t.idOf(item)
		if earlier, repeated := groups[id]; repeated {
			groups[id] = append(earlier, item)
		} else {
			groups[id] = items[i : i+1 : i+1]
		}
	}
	return groups
}

// elementOf is the identity of an item as a set of fields spells it.
func (t *mergeType) elementOf(item document.Value) fieldset.Element {
	if len(t.keys) == 0 {
		return fieldset.ItemWithValue(item)
	}
	keys := make([]document.Member, 0, 4)
	for _, key := range t.keys {
		if v := key.of(item); v.Exists() {
			keys = append(keys, document.Field(key.name, v))
		}
	}
	return fieldset.ItemWithKeys(keys)
}
