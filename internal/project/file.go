// Package project reads people's files: it finds the XRDs, Compositions, CRDs and XRs among them, pairs each
// with those that it needs, and leads a fault back to its file and line.
package project

import (
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/stream"
)

// File is a text and its name.
type File struct {
	Name     string // for messages
	Path     string
	Location Location
	Text     string          // as it was saved
	Format   document.Format // by its name, and then by what parsing found

	parsed func() *yaml.File // nil if the text cannot be read
	lines  func() []string
}

// NewFile returns a file that has not been parsed.
func NewFile(name, text string) *File {
	f := &File{Name: name, Path: name, Location: LocationOf(name), Text: text}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		f.Format = document.JSON
	}
	f.parsed = sync.OnceValue(func() *yaml.File { return parseForPlaces(f.decoded()) })
	f.lines = sync.OnceValue(func() []string { return lineEnd.Split(f.decoded(), -1) })
	return f
}

var lineEnd = regexp.MustCompile("\r\n?|\n")

// decoded returns the text as UTF-8. It is empty if the text is in no known encoding.
func (f *File) decoded() string {
	text, _ := document.DecodeText(f.Text)
	return text
}

// parseForPlaces reads a text again to say where something stands in it, which is only needed for a message.
// Its reader has held it to the limits already.
func parseForPlaces(text string) *yaml.File {
	const deepest = 5000 // that --max-nesting allows
	limits := limit.Limits{Items: math.MaxInt, DocumentBytes: math.MaxInt, Nesting: deepest}
	file, err := yaml.Reader{Limits: &limits}.Parse(text)
	if err != nil { // a lenient Reader may have taken it
		file, _ = yaml.Reader{Limits: &limits, AsKubectl: true}.Parse(text)
	}
	return file
}

// Document is a value, and where it was read. The zero Document is one that was not given.
type Document struct {
	document.Value
	File    *File
	Nth     int    // which document of the file
	Pointer string // where in that document

	whole func() (Document, error) // set if Value is only the header of a CRD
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
	if d.File == nil {
		return Place{}
	}
	if d.File.parsed == nil { // it is a Flag
		return Place{File: d.File.Name}
	}
	line, _ := d.File.parsed().Find(d.Nth, d.Pointer+pointer)
	return Place{File: d.File.Name, Line: line}
}

// LocateLine returns the line of the file that is a line of the text at a pointer, counted from 1. Only a literal
// block keeps the lines of its text; for any other it is where the text starts.
func (d Document) LocateLine(pointer string, line int) Place {
	place := d.Locate(pointer)
	if line <= 0 || place.Line == 0 {
		return place
	}
	if node := d.File.parsed().Node(d.Nth, d.Pointer+pointer); node != nil && node.Style == yaml.Literal {
		header, _ := d.File.parsed().Position(node.Start)
		place.Line = header + line
	}
	return place
}

// Part returns the part of the document at a pointer.
func (d Document) Part(pointer string) Document {
	tokens, _ := document.SplitPointer(pointer)
	return Document{Value: d.At(d.PathOf(tokens)), File: d.File, Nth: d.Nth, Pointer: d.Pointer + pointer}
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
	if p.Line == 0 {
		return p.File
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
