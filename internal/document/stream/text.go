package stream

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Text is a file, and the documents in it that are patched one by one.
type Text struct {
	File  *edit.File
	Items []Item
}

// NewText takes the documents of a file. With openLists, a List stands for its items.
func NewText(file *edit.File, openLists bool) *Text {
	return &Text{File: file, Items: Targets(file.Values(), openLists)}
}

// Targets returns the documents to patch. Unlike Flatten, it takes an array for one document.
func Targets(documents []document.Value, openLists bool) []Item {
	var items []Item
	for nth, v := range documents {
		if openLists && IsList(v) && v.Get("items").Kind() == document.Array {
			items = appendItems(items, nth, document.Keys("items"), v.Get("items"))
		} else {
			items = append(items, Item{Value: v, Document: nth})
		}
	}
	return items
}

// Node returns an item as it is written. A nil text has none.
func (t *Text) Node(index int) *yaml.Node {
	if t == nil {
		return nil
	}
	item := t.Items[index]
	return t.File.Documents[item.Document].At(item.Path)
}

// Line returns the line of the field at a pointer into an item, or of the nearest one above it that is there.
func (t *Text) Line(index int, pointer string) int {
	item := t.Items[index]
	line, _ := t.File.Find(item.Document, item.Path.Pointer()+pointer)
	return line
}

// IndexOf returns the position of the item that holds a field of a document, and the field's path in that item.
// It returns -1 for a field of a List that is in none of its items.
func (t *Text) IndexOf(nth int, path document.Path) (int, document.Path) {
	index := slices.IndexFunc(t.Items, func(item Item) bool { return item.Document == nth && path.HasPrefix(item.Path) })
	if index < 0 {
		return index, nil
	}
	return index, path[len(t.Items[index].Path):]
}

// Edit splices into the text a new value for each item.
func (t *Text) Edit(budget *limit.Budget, values []document.Value, aliases edit.Aliases) (*edit.Result, error) {
	var changes []edit.Change
	for i, item := range t.Items {
		if !document.Identical(item.Value, values[i]) {
			changes = append(changes, edit.Change{Document: item.Document, Path: item.Path, Value: values[i]})
		}
	}
	return t.File.Apply(budget, changes, aliases)
}
