// Package stream works on the documents of a file or a List: it flattens them, and edits
// them in their text.
package stream

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Item is a document of a stream, or an item of a list in one.
type Item struct {
	Value    document.Value
	Document int           // its document's position among those that are not empty
	Path     document.Path // where it stands in that document; empty if it is the whole of it
}

// IsList reports whether a document is a List, such as kubectl prints for several objects.
func IsList(v document.Value) bool {
	return strings.HasSuffix(v.Get("kind").Str(), "List") && v.Get("items").Exists()
}

// Flatten returns the resources among some documents: each List and each array stands for its items.
func Flatten(documents []document.Value) []Item {
	var items []Item
	for nth, v := range documents {
		switch {
		case v.Kind() == document.Array:
			items = appendItems(items, nth, nil, v)
		case IsList(v):
			items = appendItems(items, nth, document.Keys("items"), v.Get("items"))
		default:
			items = append(items, Item{Value: v, Document: nth})
		}
	}
	return items
}

func appendItems(items []Item, nth int, parent document.Path, array document.Value) []Item {
	for i, v := range array.Items() {
		path := slices.Concat(parent, document.Path{document.Index(i)})
		items = append(items, Item{Value: v, Document: nth, Path: path})
	}
	return items
}

// Values returns the value of each item.
func Values(items []Item) []document.Value {
	values := make([]document.Value, len(items))
	for i, item := range items {
		values[i] = item.Value
	}
	return values
}
