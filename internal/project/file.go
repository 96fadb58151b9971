// Package project reads people's files: it finds the XRDs, Compositions, CRDs and XRs among them, pairs each
// with those that it needs, and leads a fault back to its file and line.
package project

import (
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/stream"
)

// File is a text and its name.
type File struct {
	Name   string
	Text   string          // as it was saved
	Format document.Format // by its name, and then by what parsing found

	locator func() document.Locator
}

// NewFile returns a file that has not been parsed.
func NewFile(name, text string) *File {
	f := &File{Name: name, Text: text}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		f.Format = document.JSON
	}
	f.locator = sync.OnceValue(func() document.Locator {
		decoded, _ := document.DecodeText(text) // with no text, every place is the first line
		return document.NewLocator(decoded)
	})
	return f
}

// Document is a value, and where it was read. The zero Document is one that was not given.
type Document struct {
	document.Value
	File    *File
	Nth     int    // which document of the file
	Pointer string // where in that document
}

// Field returns one field of the document.
func (d Document) Field(key string) Document {
	return Document{Value: d.Get(key), File: d.File, Nth: d.Nth, Pointer: d.Pointer + document.Keys(key).Pointer()}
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
	line, _ := d.File.locator().Find(d.Nth, d.Pointer+pointer)
	return Place{File: d.File.Name, Line: line}
}

// Place is a line of a file. The zero Place is nowhere.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.File == "" {
		return "patchbay"
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Located is a diagnostic, and the line that it is about.
type Located struct {
	fault.Diagnostic
	Place Place
}

// FileError is a file that could be opened, but not read as documents.
type FileError struct {
	Name  string
	Cause error
}

func (e *FileError) Error() string { return e.Name + ": " + e.Cause.Error() }

// Diagnostics returns each fault at its line.
func (e *FileError) Diagnostics() []Located {
	var all []Located
	for _, d := range fault.From(e.Cause).Diagnostics() {
		d.Detail = ""
		all = append(all, Located{Diagnostic: d, Place: Place{File: e.Name, Line: max(d.Line, 1)}})
	}
	return all
}
