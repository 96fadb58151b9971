package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/bundle"
)

// Schema is SchemaIn for the working folder.
func (r *Reader) Schema(name string) (Document, error) { return r.SchemaIn("", name) }

// SchemaIn reads FILE, FILE#/pointer, FILE#operationId or FILE#operationId:status, where FILE is relative to a folder,
// as a schema that stands alone. Its references may name files at or below FILE's own folder. A name that
// schema.IsKubernetes stays a name, unless a file has it. With no name, it returns the zero Document.
func (r *Reader) SchemaIn(folder, name string) (Document, error) {
	if name == "" {
		return Document{}, nil
	}
	path := name
	if folder != "" && !filepath.IsAbs(name) {
		path = folder + string(filepath.Separator) + name // Join would clean the pointer too
	}
	if schema.IsKubernetes(name) && !isFile(path) {
		return Document{Value: document.NewString(name)}, nil
	}
	path, fragment := cutFragment(path, len(path)-len(name))
	file, err := r.Open(filepath.Clean(path))
	if err != nil {
		return Document{}, err
	}
	text := file.Decoded()
	isAPI := strings.HasPrefix(text, "openapi:") || strings.Contains(text, "\nopenapi:")
	files := schemaFiles{reader: r, folder: filepath.Dir(path), isAPI: isAPI}
	main, err := files.parse(file)
	if err == nil && isEmpty(main.Value) {
		err = &FileError{Name: main.File.Name, Cause: fault.Invalid("", "the schema is empty, so it would check nothing")}
	}
	if err != nil || fragment == "" && r.standsAlone(main.Value) {
		return main, err
	}
	files.read = map[string]Document{filepath.Base(path): main}
	return files.bundle(filepath.Base(path), fragment)
}

// standsAlone reports whether a file is to be compiled as it is. A reference that seems to name another file may
// name an $id of its own.
func (r *Reader) standsAlone(content document.Value) bool {
	switch {
	case bundle.NeedsChoice(content):
		return false
	case object.IsCRD(content) || object.IsXRD(content) || !content.Holds(mayNameFile):
		return true
	}
	_, err := schema.Compile(limit.NewBudget(context.Background(), r.Limits), content)
	return err == nil
}

func mayNameFile(v document.Value) bool {
	ref := v.Get("$ref").Str()
	return ref != "" && ref[0] != '#'
}

func isEmpty(content document.Value) bool {
	return !content.IsSet() || content.Kind() == document.Object && content.Len() == 0
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// cutFragment cuts at the last # that ends a file's name, or else at the first from some byte on.
func cutFragment(name string, from int) (path, fragment string) {
	end := len(name)
	for !isFile(name[:end]) && strings.LastIndexByte(name[:end], '#') >= from {
		end = strings.LastIndexByte(name[:end], '#')
	}
	return name[:end], strings.TrimPrefix(name[end:], "#")
}

// schemaFiles are the files of one schema.
type schemaFiles struct {
	reader *Reader
	folder string
	read   map[string]Document // by the path from the folder
	isAPI  bool
}

// parse reads the files of an OpenAPI document as YAML 1.2, as OpenAPI asks: y, no and on are strings there.
func (s *schemaFiles) parse(f *File) (Document, error) {
	if !s.isAPI {
		return s.reader.ParseOne(f)
	}
	parsed := Document{File: f}
	err := s.reader.parse(f, func(reader yaml.Reader) (err error) {
		reader.KeyName = func(spelling, _ string) string { return spelling }
		reader.Plain = func(text string) document.Value {
			if v := yaml.PlainScalar(text); v.Kind() != document.Bool || strings.EqualFold(text, v.Text()) {
				return v
			}
			return document.NewString(text)
		}
		parsed.Value, _, err = reader.One(f.Text, f.Format)
		return err
	})
	return parsed, err
}

func (s *schemaFiles) bundle(name, fragment string) (Document, error) {
	main := s.read[name]
	source := bundle.Source{Document: main.Value, Name: name, Load: s.load}
	bundled, err := bundle.Extract(limit.NewBudget(context.Background(), s.reader.Limits), source, bundle.ParseChoice(fragment))
	if inFile, is := errors.AsType[bundle.FileFault](err); is {
		at := s.read[inFile.File]
		return Document{}, &FileError{Name: at.File.Name, Cause: fault.Rewrite(err, func(f *fault.Fault) { f.Line = at.Locate(f.Pointer).Line })}
	}
	if _, isPlaced := errors.AsType[*FileError](err); err != nil && !isPlaced {
		return Document{}, &FileError{Name: main.File.Name, Cause: err}
	}
	if err != nil {
		return Document{}, err
	}
	origin := func(pointer string) Document {
		file, inFile := bundled.Origin(pointer)
		return s.read[file].Part(inFile)
	}
	return Document{Value: bundled.Schema, File: main.File, origin: origin}, nil
}

// load follows no link out of the folder, and opens no FIFO.
func (s *schemaFiles) load(name string) (document.Value, error) {
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return document.Value{}, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return document.Value{}, &fs.PathError{Path: name, Err: errors.New("it is not a file")}
	}
	opened, err := root.Open(name)
	if err != nil {
		return document.Value{}, err
	}
	defer opened.Close()
	file, err := s.reader.readText(filepath.Join(s.folder, name), opened)
	if err != nil {
		return document.Value{}, err
	}
	parsed, err := s.parse(file)
	if err == nil && isEmpty(parsed.Value) {
		err = &fs.PathError{Path: name, Err: errors.New("it is empty")}
	}
	if err == nil {
		s.read[name] = parsed
	}
	return parsed.Value, err
}
