package wire

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// listFields are the fields of a request that hold any number of documents.
var listFields = []string{"observed", "crds", "functions", "requiredResources", "credentials", "compositions", "definitions"}

// plainFields hold a string that is no document, so a form gives them as they are typed.
var plainFields = []string{"seed", "now"}

// ReadBody reads a request that came as one document. admitYAML is as in yaml.Reader, and may be nil.
func ReadBody(limits *limit.Limits, text string, format document.Format, admitYAML func(values int) error) (document.Value, error) {
	reader := yaml.Reader{Limits: limits, Envelope: 1, Admit: admitYAML}
	body, _, err := reader.One(text, format)
	if err != nil {
		return body, err
	}
	for _, field := range listFields {
		given := body.Get(field)
		documents := []document.Value{given}
		if given.Kind() == document.String {
			documents, _, err = reader.All(given.Str(), document.YAML)
			if err != nil {
				return body, fault.Under("/"+field, err)
			}
		} else if given.Kind() != document.Object {
			continue
		}
		body = body.With(field, document.NewArray(stream.Values(stream.Flatten(documents))...))
	}
	return body, nil
}

// Part is one field of a request that came as a multipart form.
type Part struct {
	Field  string // "spec", or with a dot, "schemas.target"
	Text   string
	Format document.Format
}

// blankableFields take a file of comments for {}.
var blankableFields = []string{"source", "target", "environment", "before", "after"}

// checkFields hold guards, schemas and the places of secrets.
var checkFields = []string{"allowWrites", "denyWrites", "redact", "schemas", "schema", "definition", "definitions", "crds"}

// IsCheck reports whether the part holds something that an empty file must not switch off.
func (p Part) IsCheck() bool {
	field, _, _ := strings.Cut(p.Field, ".")
	return slices.Contains(checkFields, field)
}

// ReadParts puts a request together from a part for each field. A list field may have many.
func ReadParts(limits *limit.Limits, parts []Part) (document.Value, error) {
	var faults fault.List
	body := document.NewDraft(document.NewObject())
	for _, part := range parts {
		path := document.Keys(strings.SplitN(part.Field, ".", 2)...)
		err := addPart(yaml.Reader{Limits: limits, JSONComments: true}, &body, path, part)
		faults.AddUnder(path.Pointer(), fault.About(part.Field, err))
	}
	return body.Value(), faults.Err()
}

func addPart(reader yaml.Reader, body *document.Draft, path document.Path, part Part) error {
	if slices.Contains(listFields, part.Field) {
		documents, err := part.documents(reader)
		for _, item := range stream.Flatten(documents) {
			end := document.Index(body.Peek().At(path).Len())
			body.Set(append(path, end), item.Value)
		}
		return err
	}
	if body.Peek().At(path).Exists() {
		return fault.Invalid("", "it is given more than once")
	}
	if part.Field == "targetText" {
		body.Set(path, document.NewString(part.Text))
		return nil
	}
	if slices.Contains(plainFields, part.Field) {
		body.Set(path, document.NewString(strings.TrimSpace(part.Text)))
		return nil
	}
	documents, err := part.documents(reader)
	if err != nil {
		return err
	}
	if len(documents) == 0 && slices.Contains(blankableFields, part.Field) {
		documents = append(documents, document.NewObject())
	}
	if len(documents) == 1 {
		body.Set(path, documents[0])
		return nil
	}
	v, _, err := reader.One(part.Text, part.Format) // for what it says of no document, or of several
	body.Set(path, v)
	return err
}

func (p Part) documents(reader yaml.Reader) ([]document.Value, error) {
	documents, _, err := reader.All(p.Text, p.Format)
	if err == nil && p.IsCheck() && !slices.ContainsFunc(documents, document.Value.IsSet) {
		return nil, fault.Invalid("", "it is empty, and so would check nothing; leave the part out if that is meant")
	}
	return documents, err
}
