package project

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

// Locate returns the line of a pointer into the request.
func (o Origins) Locate(pointer string) Place {
	for end := len(pointer); end > 0; end = strings.LastIndexByte(pointer[:end], '/') {
		if doc, found := o[pointer[:end]]; found {
			return doc.Locate(pointer[end:])
		}
	}
	return Place{}
}

// Place finds the line of a diagnostic, and cites by line the other places that it names.
func (o Origins) Place(d fault.Diagnostic) Located {
	d.Fault = d.Citing(func(pointer string) string { return o.Locate(pointer).String() })
	return Located{Diagnostic: d, Place: o.Locate(cmp.Or(d.Find(fault.RelationField), d.Pointer))}
}
