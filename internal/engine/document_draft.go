package engine

import "github.com/patchbay-dev/patchbay/internal/document"

// DocumentOf takes a draft over, so that steps do not copy again what it has copied.
func DocumentOf(draft document.Draft) *Document { return &Document{draft: draft} }

// At returns one field as it stands. Unlike Value, it leaves the rest of the document free to be edited in place.
func (d *Document) At(path document.Path) document.Value {
	v := d.draft.Peek().At(path)
	v.Seal()
	return v
}
