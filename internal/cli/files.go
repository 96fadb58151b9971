package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// file is a text that the command line names.
type file struct {
	name    string
	text    string
	format  document.Format // by its name, and then by what parsing found
	locator func() document.Locator
}

func newFile(name, text string) *file {
	f := &file{name: name, text: text}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		f.format = document.JSON
	}
	f.locator = sync.OnceValue(func() document.Locator {
		decoded, _ := document.DecodeText(text) // with no text, every place is the first line
		return document.NewLocator(decoded)
	})
	return f
}

// input is a value, with where it was read. The zero input is one that was not given.
type input struct {
	document.Value
	file    *file
	nth     int    // which document of the file
	pointer string // where in that document
}

func (in input) field(key string) input {
	return input{Value: in.Get(key), file: in.file, nth: in.nth, pointer: in.pointer + document.Keys(key).Pointer()}
}

// fileError is a file that could be opened, but not read as documents.
type fileError struct {
	file  *file
	cause error
}

func (e *fileError) Error() string { return e.file.name + ": " + e.cause.Error() }

func (e *fileError) diagnostics() (all []located) {
	for _, d := range fault.From(e.cause).Diagnostics() {
		d.Detail = ""
		all = append(all, located{Diagnostic: d, place: place{e.file.name, max(d.Line, 1)}})
	}
	return all
}

// open reads a file, or standard input for "-", within the limit on a body.
func (s *session) open(name string) (*file, error) {
	if name == "-" {
		if s.stdin == nil {
			return nil, misusef("standard input can stand for only one file")
		}
		defer func() { s.stdin = nil }()
		return s.readFile(displayName(name), s.stdin)
	}
	opened, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer opened.Close()
	return s.readFile(name, opened)
}

func displayName(name string) string {
	if name == "-" {
		return "<stdin>"
	}
	return name
}

func (s *session) readFile(name string, from io.Reader) (*file, error) {
	limits := s.service.Limits()
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(from, int64(limits.BodyBytes)+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if err := limits.CheckBody(size); err != nil {
		return nil, &fileError{newFile(name, ""), err}
	}
	return newFile(name, text.String()), nil
}

func unreadable(name string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return misusef("cannot read %s: %w", name, err)
}

func (s *session) reader() document.Reader { return document.Reader{Limits: s.service.Limits()} }

// readOne reads a file that holds one document. With no name, there is no input.
func (s *session) readOne(name string) (input, error) {
	if name == "" {
		return input{}, nil
	}
	f, err := s.open(name)
	if err != nil {
		return input{}, err
	}
	return s.parseOne(f)
}

func (s *session) parseOne(f *file) (in input, err error) {
	in.file = f
	if in.Value, f.format, err = s.reader().One(f.text, f.format); err != nil {
		return input{}, &fileError{f, err}
	}
	return in, nil
}

// readStream reads each document of a file.
func (s *session) readStream(name string) (inputs []input, err error) {
	f, err := s.open(name)
	if err != nil {
		return nil, err
	}
	documents, _, err := s.reader().All(f.text, f.format)
	if err != nil {
		return nil, &fileError{f, err}
	}
	for nth, value := range documents {
		inputs = append(inputs, input{Value: value, file: f, nth: nth})
	}
	return inputs, nil
}
