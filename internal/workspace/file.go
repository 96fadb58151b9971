// Package workspace reads and writes any of people's files, and leads a fault back to its file and line.
package workspace

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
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

	linesBefore int // of the whole file, if Text is a piece of it

	parsed func() *yaml.File // nil if the text cannot be read
	lines  func() []string
	texts  sync.Map // what textLines has worked out, by node
}

// NewFile returns a file that has not been parsed.
func NewFile(name, text string) *File {
	f := &File{Name: name, Path: name, Location: LocationOf(name), Text: text, Format: FormatOf(name)}
	f.parsed = sync.OnceValue(func() *yaml.File { return parseForPlaces(f.Decoded()) })
	f.lines = sync.OnceValue(func() []string { return lineEnd.Split(f.Decoded(), -1) })
	return f
}

// FormatOf returns the format that a file's name promises, if it does.
func FormatOf(name string) document.Format {
	if slices.Contains([]string{".json", ".jsonc", ".json5"}, strings.ToLower(filepath.Ext(name))) {
		return document.JSON
	}
	return document.Unknown
}

var lineEnd = regexp.MustCompile("\r\n?|\n")

// Decoded returns the text as UTF-8. It is empty if the text is in no known encoding.
func (f *File) Decoded() string {
	text, _ := document.DecodeText(f.Text)
	return text
}

// Lines returns the lines of the text, without their ends.
func (f *File) Lines() []string { return f.lines() }

// textLines is yaml.File.TextLines, which a template is asked for once for each of its resources.
func (f *File) textLines(node *yaml.Node) []int {
	lines, found := f.texts.Load(node)
	if !found {
		lines, _ = f.texts.LoadOrStore(node, f.parsed().TextLines(node))
	}
	return lines.([]int)
}

// parseForPlaces reads a text again to say where something stands in it, which is only needed for a message.
// Its reader has held it to the limits already.
func parseForPlaces(text string) *yaml.File {
	const deepest = 5000 // that --max-nesting allows
	limits := limit.Limits{Items: math.MaxInt, DocumentBytes: math.MaxInt, Nesting: deepest}
	file, err := yaml.Reader{Limits: &limits, JSONComments: true, JSONStreams: true}.Parse(text)
	if err != nil { // a lenient Reader may have taken it
		file, _ = yaml.Reader{Limits: &limits, AsKubectl: true}.Parse(text)
	}
	return file
}
