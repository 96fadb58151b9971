package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Reader reads files within the limits. The name "-" is standard input, which can be read once.
type Reader struct {
	Limits   *limit.Limits
	Walker   files.Walker
	Stdin    io.Reader
	Progress Progress
	Leniency *Leniency // nil to refuse a repeated key

	bounds     *files.Bounds
	stdinTaken atomic.Bool
}

// Within returns a Reader for the names that a project's files give, which reads nothing out of bounds.
func (r *Reader) Within(bounds *files.Bounds) *Reader {
	walker := r.Walker
	walker.Bounds = bounds
	return &Reader{Limits: r.Limits, Walker: walker, Progress: r.Progress, Leniency: r.Leniency, bounds: bounds}
}

// Bounds returns those that Within was given, or else nil.
func (r *Reader) Bounds() *files.Bounds { return r.bounds }

// PathError is a path that does not lead to what was asked for. The fault is the caller's, and not a file's.
type PathError struct{ error }

// PathErrorf returns a PathError.
func PathErrorf(format string, args ...any) error { return PathError{fmt.Errorf(format, args...)} }

// Unreadable is the PathError of a file that cannot be opened or read.
func Unreadable(name string, err error) error {
	if errors.As(err, new(*files.OutsideError)) {
		return PathError{err}
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return PathErrorf("cannot read %s: %w", name, err)
}

// DisplayName is how messages name a file.
func DisplayName(name string) string {
	if name == "-" {
		return "<stdin>"
	}
	return name
}

// Open reads the text of a file.
func (r *Reader) Open(name string) (*File, error) {
	opened, err := r.open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return r.readText(DisplayName(name), opened)
}

func (r *Reader) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		if r.Stdin == nil || r.stdinTaken.Swap(true) {
			return nil, PathErrorf("standard input can stand for only one file")
		}
		return io.NopCloser(r.Stdin), nil
	}
	if err := r.bounds.Check(name); err != nil {
		return nil, Unreadable(name, err)
	}
	opened, err := os.Open(name)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return opened, nil
}

// OpenIfThere is Open, but returns nil if nothing has that name.
func (r *Reader) OpenIfThere(name string) (*File, error) {
	if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) && r.bounds.Check(name) == nil {
		return nil, nil
	}
	return r.Open(name)
}

func (r *Reader) readText(name string, from io.Reader) (*File, error) {
	var text strings.Builder
	bufferSize := int64(32 << 10)
	if file, isFile := from.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			text.Grow(int(min(info.Size(), int64(r.Limits.BodyBytes))))
			bufferSize = min(bufferSize, info.Size()+512) // a project has thousands of small files
		}
	}
	size, err := io.CopyBuffer(&text, io.LimitReader(from, int64(r.Limits.BodyBytes)+1), make([]byte, bufferSize))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if err := r.Limits.CheckBody(size); err != nil {
		return nil, &FileError{Name: name, Cause: err}
	}
	return NewFile(name, text.String()), nil
}

// One reads a file that holds one document. With no name, it returns the zero Document.
func (r *Reader) One(name string) (Document, error) {
	if name == "" {
		return Document{}, nil
	}
	f, err := r.Open(name)
	if err != nil {
		return Document{}, err
	}
	return r.ParseOne(f)
}

// OneOrEmpty is One for a document of a patch. A file with none holds {}.
func (r *Reader) OneOrEmpty(name string) (Document, error) {
	return r.oneOrEmpty(name, yaml.Reader{Limits: r.Limits, JSONComments: true})
}

// Source is OneOrEmpty for a document that steps only read parts of. A key may be repeated elsewhere in it.
func (r *Reader) Source(name string) (Document, error) {
	return r.oneOrEmpty(name, yaml.Reader{Limits: r.Limits, JSONComments: true, KeepsRepeats: true})
}

func (r *Reader) oneOrEmpty(name string, reader yaml.Reader) (Document, error) {
	if name == "" {
		return Document{}, nil
	}
	f, err := r.Open(name)
	if err != nil {
		return Document{}, err
	}
	value, format, err := reader.One(f.Text, f.Format)
	if err != nil {
		if documents, _, broken := reader.All(f.Text, f.Format); broken != nil || len(documents) > 0 {
			return Document{}, &FileError{Name: f.Name, Cause: err}
		}
		value = document.NewObject()
	}
	f.Format = format
	return Document{Value: value, File: f}, nil
}

// ParseOne parses a text that holds one document.
func (r *Reader) ParseOne(f *File) (Document, error) {
	var value document.Value
	var format document.Format
	err := r.parse(f, func(reader yaml.Reader) (err error) {
		value, format, err = reader.One(f.Text, f.Format)
		return err
	})
	if err != nil {
		return Document{}, err
	}
	f.Format = format
	return Document{Value: value, File: f}, nil
}

// All reads each document of a file.
func (r *Reader) All(name string) ([]Document, error) {
	f, err := r.Open(name)
	if err != nil {
		return nil, err
	}
	return r.ParseAll(f)
}

// ParseAll parses each document of a text.
func (r *Reader) ParseAll(f *File) ([]Document, error) {
	var values []document.Value
	err := r.parse(f, func(reader yaml.Reader) (err error) {
		values, _, err = reader.All(f.Text, f.Format)
		return err
	})
	if err != nil {
		return nil, err
	}
	documents := make([]Document, len(values))
	for nth, value := range values {
		documents[nth] = Document{Value: value, File: f, Nth: nth}
	}
	return documents, nil
}

// Find returns the files at some paths, as files.Walker does. A folder that holds none is an error.
func (r *Reader) Find(paths ...string) (files.Found, error) {
	var all files.Found
	walker := r.Walker
	if walker.Bounds == nil && len(paths) > 1 && slices.ContainsFunc(paths, files.IsFolder) {
		walker.Bounds = files.BoundsOf(paths...) // a link may lead from one of them to another
	}
	for _, path := range paths {
		found, err := walker.Find(path)
		if err != nil {
			return all, Unreadable(path, err)
		}
		if len(found.Files) == 0 && files.IsFolder(path) {
			return all, noFilesIn(path, found.PassedOver)
		}
		all.Files = append(all.Files, found.Files...)
		all.PassedOver += found.PassedOver
	}
	return all, nil
}

// Resources reads the resources in files and folders, whether they come as streams or as lists.
func (r *Reader) Resources(paths ...string) ([]Document, error) {
	found, err := r.Find(paths...)
	if err != nil {
		return nil, err
	}
	var resources []Document
	for _, name := range found.Files {
		documents, err := r.All(name)
		if err != nil {
			return nil, err
		}
		for _, doc := range documents {
			resources = append(resources, doc.Flatten()...)
		}
	}
	return resources, nil
}

func noFilesIn(folder string, passedOver int) error {
	hint := ""
	if passedOver > 0 {
		hint = " other than " + strconv.Itoa(passedOver) + " that the walk passes over, as it does hidden and excluded ones"
	}
	if filepath.Base(folder) != "..." {
		hint += "; to look in the folders below it too, write " + files.Below(strings.TrimSuffix(folder, "/"))
	}
	return PathErrorf("the folder %s holds no .yaml, .yml or .json file%s", folder, hint)
}
