package stream

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Text is a file, and the documents in it that are patched one by one.
type Text struct {
	File  *edit.File
	Items []Item
}

// NewText takes the documents of a file. With openLists, a List stands for its items.
func NewText(file *edit.File, openLists bool) *Text {
	text := &Text{File: file, Items: make([]Item, 0, len(file.Documents))}
	for nth := range file.Documents {
		written := &file.Documents[nth]
		text.Items = Item{Value: written.Value, Written: written, Document: nth}.AppendTo(text.Items, openLists)
	}
	return text
}

// OrEmptyObject lets a text that holds no document stand for {}. It is for a file that was asked for by name.
func (t *Text) OrEmptyObject() {
	if len(t.File.Documents) == 0 {
		t.File.OrEmptyObject()
		*t = *NewText(t.File, false)
	}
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
	changes := make([]edit.Change, 0, len(t.Items))
	for i, item := range t.Items {
		if !values[i].Is(item.Value) {
			changes = append(changes, edit.Change{Document: item.Document, Path: item.Path, Value: values[i]})
		}
	}
	return t.File.Apply(budget, changes, aliases)
}
