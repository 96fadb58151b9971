package engine

import "github.com/patchbay-dev/patchbay/internal/document"

// At returns one field as it stands. Unlike Value, it leaves the rest of the document free to be edited in place.
func (d *Document) At(path document.Path) document.Value {
	v := d.draft.Peek().At(path)
	v.Seal()
	return v
}
