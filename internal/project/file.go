// Package project reads people's files: it finds the XRDs, Compositions, CRDs and XRs among them, pairs each
// with those that it needs, and leads a fault back to its file and line.
package project

import (
	"math"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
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
