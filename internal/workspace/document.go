package workspace

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
)

// Document is a value, and where it was read. The zero Document is one that was not given.
type Document struct {
	document.Value
	File    *File
	Nth     int    // which document of the file
	Pointer string // where in that document

	whole  func() (Document, error)      // set if Value is only the header of a CRD
	origin func(pointer string) Document // set if Value was put together from parts of files
}

// Values returns the value of each document.
func Values(documents []Document) []document.Value {
	var values []document.Value
	for _, doc := range documents {
		values = append(values, doc.Value)
	}
	return values
}

// Field returns one field of the document.
func (d Document) Field(key string) Document {
	return Document{Value: d.Get(key), File: d.File, Nth: d.Nth, Pointer: d.Pointer + document.Keys(key).Pointer()}
}

// Frozen returns the document in a form that goroutines may share.
func (d Document) Frozen() Document {
	d.Value = d.Freeze()
	return d
}

// Flatten returns the items of an array or a List, or else the document itself.
func (d Document) Flatten() []Document {
	var items []Document
	for _, item := range stream.Flatten([]document.Value{d.Value}) {
		items = append(items, Document{Value: item.Value, File: d.File, Nth: d.Nth, Pointer: d.Pointer + item.Path.Pointer()})
	}
	return items
}

// Locate returns the line of the field at a pointer, or of the nearest one above it that is there.
func (d Document) Locate(pointer string) Place {
	if d.origin != nil {
		return d.origin(pointer).Locate("")
	}
	if d.File == nil {
		return Place{}
	}
	if d.File.parsed == nil { // it is a Flag
		return Place{File: d.File.Name}
	}
	line, _ := d.File.parsed().Find(d.Nth, d.Pointer+pointer)
	return Place{File: d.File.Name, Line: d.File.linesBefore + line}
}

// LocateLine returns the line of the file that is a line of the text at a pointer, counted from 1.
func (d Document) LocateLine(pointer string, line int) Place {
	place := d.Locate(pointer)
	if line <= 0 || place.Line == 0 {
		return place
	}
	file := d.File.parsed()
	node := file.Node(d.Nth, d.Pointer+pointer)
	if node == nil {
		return place
	}
	if lines := d.File.textLines(node); len(lines) > 0 {
		start, _ := file.Position(node.Start)
		place.Line = d.File.linesBefore + start + lines[min(line, len(lines))-1]
	}
	return place
}

// Part returns the part of the document at a pointer.
func (d Document) Part(pointer string) Document {
	if d.origin != nil {
		return d.origin(pointer)
	}
	return Document{Value: d.At(d.PathTo(pointer)), File: d.File, Nth: d.Nth, Pointer: d.Pointer + pointer}
}
