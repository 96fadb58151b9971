package workspace

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Origins says which document each field of a request came from, by the field's pointer. It leads the pointers
// in the service's answer back to files and lines.
type Origins map[string]Document

// Use notes that a document, if it was given, is the field at a pointer. It returns the value for that field.
func (o Origins) Use(pointer string, doc Document) document.Value {
	if doc.Exists() {
		o[pointer] = doc
	}
	return doc.Value
}

// UseAll is Use for a list field.
func (o Origins) UseAll(pointer string, documents []Document) []document.Value {
	values := make([]document.Value, len(documents))
	for i, doc := range documents {
		values[i] = o.Use(pointer+"/"+strconv.Itoa(i), doc)
	}
	return values
}

// UseFields notes that each field of a document is the request's field of that name.
func (o Origins) UseFields(doc Document) {
	for key := range doc.Keys() {
		o.Use(document.Keys(key).Pointer(), doc.Field(key))
	}
}

// Split returns the document that a pointer into the request leads to, or the zero Document, and the pointer within it.
func (o Origins) Split(pointer string) (Document, string) {
	for end := len(pointer); end > 0; end = strings.LastIndexByte(pointer[:end], '/') {
		if doc, found := o[pointer[:end]]; found {
			return doc, pointer[end:]
		}
	}
	return Document{}, ""
}

// Find returns the part of a document at a pointer into the request, or the zero Document.
func (o Origins) Find(pointer string) Document {
	doc, within := o.Split(pointer)
	return doc.Part(within)
}

// Locate returns the line of a pointer into the request.
func (o Origins) Locate(pointer string) Place { return o.LocateLine(pointer, 0) }

// LocateLine is Locate for a line of the text at the pointer, such as a template.
func (o Origins) LocateLine(pointer string, line int) Place {
	return o.Find(pointer).LocateLine("", line)
}

// Place finds the line of a diagnostic, and cites by line the other places that it names.
func (o Origins) Place(d fault.Diagnostic) Located {
	d.Fault = d.Citing(func(pointer string) string { return o.Locate(pointer).String() })
	if d.File != "" {
		return Located{Diagnostic: d, Place: Place{File: d.File, Line: d.Line}}
	}
	return Located{Diagnostic: d, Place: o.LocateLine(cmp.Or(d.Find(fault.RelationField), d.Pointer), d.Line)}
}

// PlaceAll places some diagnostics, or else the faults of the error that came in their stead.
func (o Origins) PlaceAll(diagnostics []fault.Diagnostic, err error) []Located {
	if err != nil {
		diagnostics = fault.From(err).Diagnostics()
	}
	placed := make([]Located, len(diagnostics))
	for i, d := range diagnostics {
		placed[i] = o.Place(d)
	}
	return placed
}
