package service

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// listFields are the fields of a request that hold any number of documents.
var listFields = []string{"observed", "crds"}

// File is one field of a request, kept apart: a multipart part, or a file on the command line.
type File struct {
	Field  string // "spec", or with a dot, "schemas.target"
	Text   string
	Format document.Format
}

// ReadBody reads a request that came as one document. admitYAML is as in document.Reader, and may be nil.
func (s *Service) ReadBody(text string, format document.Format, admitYAML func(values int) error) (document.Value, error) {
	reader := document.Reader{Limits: s.limits, Envelope: 1, AdmitYAML: admitYAML}
	body, _, err := reader.One(text, format)
	if err != nil {
		return body, err
	}
	for _, field := range listFields {
		given := body.Get(field)
		documents := []document.Value{given}
		if given.Kind() == document.String {
			if documents, _, err = reader.All(given.Str(), document.YAML); err != nil {
				return body, fault.Under("/"+field, err)
			}
		} else if given.Kind() != document.Object {
			continue
		}
		body = body.With(field, document.NewArray(Flatten(documents)...))
	}
	return body, nil
}

// ReadFiles puts a request together from a file for each field. A list field may have many.
func (s *Service) ReadFiles(files []File) (document.Value, error) {
	var faults fault.List
	body := document.NewDraft(emptyObject)
	for _, file := range files {
		path := document.Keys(strings.SplitN(file.Field, ".", 2)...)
		faults.AddUnder(path.Pointer(), fault.About(file.Field, s.addFile(&body, path, file)))
	}
	return body.Value(), faults.Err()
}

func (s *Service) addFile(body *document.Draft, path document.Path, file File) error {
	if !slices.Contains(listFields, file.Field) {
		if body.Peek().At(path).Exists() {
			return fault.Invalid("", "it is given more than once")
		}
		v, _, err := s.reader().One(file.Text, file.Format)
		body.Set(path, v)
		return err
	}
	documents, _, err := s.reader().All(file.Text, file.Format)
	for _, item := range Flatten(documents) {
		body.Set(append(path, document.Index(body.Peek().At(path).Len())), item)
	}
	return err
}

func (s *Service) reader() document.Reader { return document.Reader{Limits: s.limits} }

// Flatten returns documents with each array and each `kind: List` among them replaced by its items.
func Flatten(documents []document.Value) (items []document.Value) {
	for _, v := range documents {
		switch {
		case v.Kind() == document.Array:
			items = append(items, v.Items()...)
		case strings.HasSuffix(v.Get("kind").Str(), "List") && v.Get("items").Exists():
			items = append(items, v.Get("items").Items()...)
		default:
			items = append(items, v)
		}
	}
	return items
}
