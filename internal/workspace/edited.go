package workspace

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Edited is a file, and what some steps make of it.
type Edited struct {
	File   *File
	Before *edit.File
	After  *edit.Result
}

// Changed reports whether any byte differs.
func (e Edited) Changed() bool { return e.After.Text != e.Before.Text }

// Edit splices a new value into the file of a whole document.
func (r *Reader) Edit(doc Document, value document.Value) (Edited, error) {
	// With the value for its steps, the file's keys are read as they were for the document.
	before, err := edit.Open(yaml.Reader{Limits: r.Limits}, doc.File.Text, doc.File.Format, value)
	if err != nil {
		return Edited{}, &FileError{Name: doc.File.Name, Cause: err}
	}
	before.OrEmptyObject()
	budget := limit.NewBudget(context.Background(), r.Limits)
	after, err := before.Apply(budget, []edit.Change{{Document: doc.Nth, Value: value}}, edit.KeepAliases)
	if err != nil {
		return Edited{}, &FileError{Name: doc.File.Name, Cause: err}
	}
	return Edited{File: doc.File, Before: before, After: after}, nil
}

// UseText notes where the items of a target's text stand in its file.
func (o Origins) UseText(file *File, text *stream.Text) {
	file.parsed = func() *yaml.File { return text.File.File }
	o.Use(patch.TextPointer, Flag(file.Name)) // for a fault of the whole file
	for i, item := range text.Items {
		o.Use(patch.ItemPointer(i), Document{Value: item.Value, File: file, Nth: item.Document, Pointer: item.Path.Pointer()})
	}
}

// Flag stands for a field that a flag gave, so that a fault in it cites the flag and no line.
func Flag(name string) Document {
	return Document{Value: document.NewObject(), File: &File{Name: name}}
}

// Replacing returns the replacement that gives a name some text. The old file is nil if there was none.
func Replacing(name string, old *File, text string) files.Replacement {
	if old == nil {
		return files.Replacement{Name: name, Text: text, Create: 0o666}
	}
	return files.Replacement{Name: name, Old: old.Text, Text: text}
}
