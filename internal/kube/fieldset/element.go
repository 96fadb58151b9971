package fieldset

import (
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Element is one step into an object: to a field by its name, or to an item of a list.
// The library orders and spells items, since an API server must read back what we write.
type Element struct {
	name string
	item *fieldpath.PathElement // nil for a field
}

// Named returns the element for a field.
func Named(name string) Element { return Element{name: name} }

// ItemWithValue returns the element for an item of a list that is a set of scalars.
func ItemWithValue(scalar document.Value) Element {
	return Element{item: &fieldpath.PathElement{Value: new(libraryValue(scalar))}}
}

// ItemWithKeys returns the element for an item of a list map. The keys are sorted by name, and hold scalars.
func ItemWithKeys(keys []document.Member) Element {
	fields := make(value.FieldList, len(keys))
	for i, key := range keys {
		fields[i] = value.Field{Name: key.Key, Value: libraryValue(key.Value)}
	}
	return Element{item: &fieldpath.PathElement{Key: &fields}}
}

func libraryValue(scalar document.Value) value.Value {
	return value.NewValueInterface(document.ToAny(scalar))
}

// Name returns the name of a field, and false for an item.
func (e Element) Name() (string, bool) { return e.name, e.item == nil }

// HasKeys reports whether the element is for an item of a list map.
func (e Element) HasKeys() bool { return e.item != nil && e.item.Key != nil }

// Compare orders elements: fields by name, and then items.
func (e Element) Compare(other Element) int {
	switch {
	case e.item == nil && other.item == nil:
		return strings.Compare(e.name, other.name)
	case e.item == nil:
		return -1
	case other.item == nil:
		return 1
	default:
		return e.item.Compare(*other.item)
	}
}

// Path leads from the root of an object to a field.
type Path []Element

// String spells a path as an API server does in a conflict: .spec.ports[port=80,protocol="TCP"].name.
func (p Path) String() string { return p.spell((*fieldpath.PathElement).String) }

// WithoutValues spells a path with * for the values that name its items: .spec.ports[port=*,protocol=*].name.
func (p Path) WithoutValues() string { return p.spell(itemWithoutValues) }

func (p Path) spell(spellItem func(*fieldpath.PathElement) string) string {
	var text strings.Builder
	for _, element := range p {
		if element.item == nil {
			text.WriteString("." + element.name)
		} else {
			text.WriteString(spellItem(element.item))
		}
	}
	return text.String()
}

func itemWithoutValues(item *fieldpath.PathElement) string {
	switch {
	case item.Key != nil:
		keys := make([]string, len(*item.Key))
		for i, key := range *item.Key {
			keys[i] = key.Name + "=*"
		}
		return "[" + strings.Join(keys, ",") + "]"
	case item.Value != nil:
		return "[=*]"
	default:
		return item.String()
	}
}
