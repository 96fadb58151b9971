// Package stream works on the documents of a file or a List: it flattens them, and edits them in their text.
package stream

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Item is a document of a stream, or an item of a list in one.
type Item struct {
	Value    document.Value
	Written  *yaml.Node    // nil unless it was read from a text
	Document int           // its document's position among those that are not empty
	Path     document.Path // where it stands in that document; empty if it is the whole of it
	IsInList bool
	// IsInSecretList matters since an API server leaves the kind out of the items that it lists.
	IsInSecretList bool

	inEncryptedList bool
}

var itemsKey = document.Key("items")

// IsList reports whether a document is a List, such as kubectl prints for several objects, and not an object of
// some domain that happens to be called one.
func IsList(v document.Value) bool {
	if !isCalledList(v) || !v.Get("apiVersion").IsSet() || v.Get("items").Kind() != document.Array {
		return false
	}
	lacksKind := func(item document.Value) bool { return !item.Get("kind").IsSet() }
	if !slices.ContainsFunc(v.Get("items").Items(), lacksKind) {
		return true
	}
	for key := range v.Keys() {
		isOfList := key == "apiVersion" || key == "kind" || key == "items" || key == "metadata"
		if !isOfList && (key != "sops" || !IsEncrypted(v)) {
			return false
		}
	}
	return true
}

func isCalledList(v document.Value) bool {
	return strings.HasSuffix(v.Get("kind").Str(), "List") && v.Get("items").Exists()
}

// Flatten returns the resources among documents that are known to hold only resources: each array, and all that is
// called a List, stands for its items.
func Flatten(documents []document.Value) []Item {
	var items []Item
	for nth, v := range documents {
		whole := Item{Value: v, Document: nth}
		switch {
		case v.Kind() == document.Array:
			items = append(items, whole.Elements()...)
		case isCalledList(v):
			items = append(items, whole.ListItems()...)
		default:
			items = append(items, whole)
		}
	}
	return items
}

// Targets returns the documents to patch. With openLists, a List stands for its items.
func Targets(documents []document.Value, openLists bool) []Item {
	items := make([]Item, 0, len(documents))
	for nth, v := range documents {
		items = Item{Value: v, Document: nth}.AppendTo(items, openLists)
	}
	return items
}

// AppendTo appends the item, or with openLists the items of a List, however deep Lists are nested.
func (i Item) AppendTo(items []Item, openLists bool) []Item {
	if !openLists || !IsList(i.Value) {
		return append(items, i)
	}
	for _, inner := range i.ListItems() {
		items = inner.AppendTo(items, true)
	}
	return items
}

// ListItems returns what stands in the field items.
func (i Item) ListItems() []Item {
	array := i.child(itemsKey, i.Value.Get("items"))
	array.IsInList = true
	array.IsInSecretList = i.Value.Get("kind").Str() == "SecretList"
	return array.Elements()
}

// Elements returns the items of an array.
func (i Item) Elements() []Item {
	elements := make([]Item, len(i.Value.Items()))
	for index, v := range i.Value.Items() {
		elements[index] = i.child(document.Index(index), v)
	}
	return elements
}

func (i Item) child(step document.Segment, v document.Value) Item {
	i.inEncryptedList = i.IsEncrypted()
	i.Value = v
	i.Written = i.Written.Child(step)
	i.Path = slices.Concat(i.Path, document.Path{step})
	return i
}

// Values returns the value of each item.
func Values(items []Item) []document.Value {
	values := make([]document.Value, len(items))
	for i, item := range items {
		values[i] = item.Value
	}
	return values
}
