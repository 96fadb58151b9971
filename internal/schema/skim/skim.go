// Package skim finds out what a file of CRDs defines without reading their schemas, which are nearly all of it.
package skim

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/klauspost/compress/s2"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Entry is one resource of a file. Goroutines may share it.
type Entry struct {
	// Header has the resource's apiVersion, kind and name, and the group and names in its spec.
	Header   document.Value
	FileName string
	Document int           // which of the file's, from 0
	Path     document.Path // in that document, for an item of a List

	// The file is kept, since it may change or be a pipe. It takes about a fifth of the memory when compressed.
	compressed []byte
	size       int // of the text
	format     document.Format
}

// File returns an entry for each resource in the text of a file. A fault inside a schema shows only when that
// entry is read.
func File(limits *limit.Limits, name, text string, format document.Format) ([]*Entry, error) {
	reader := yaml.Reader{Limits: limits}
	documents, _, err := reader.All(withoutSchemas(text), format)
	if err != nil { // the fault needs its true line, or an alias needs an anchor that was cut out
		documents, _, err = reader.All(text, format)
	}
	if err != nil {
		return nil, err
	}
	compressed := bytes.Clone(s2.Encode(nil, []byte(text)))
	var entries []*Entry
	for _, item := range stream.Flatten(documents) {
		entries = append(entries, &Entry{
			Header: headerOf(item.Value), FileName: name, Document: item.Document, Path: item.Path,
			compressed: compressed, size: len(text), format: format,
		})
	}
	return entries, nil
}

func headerOf(resource document.Value) document.Value {
	header := document.NewDraft(document.NewObject())
	for _, keys := range [][]string{
		{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"spec", "group"}, {"spec", "names", "kind"}, {"spec", "claimNames", "kind"},
	} {
		header.Set(document.Keys(keys...), resource.Dig(keys...))
	}
	return header.Value().Freeze()
}

// withoutSchemas cuts out the lines below each key openAPIV3Schema of a text in YAML's block style.
func withoutSchemas(text string) string {
	var kept strings.Builder
	schemaIndent := -1 // of the key whose lines are being cut
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if schemaIndent >= 0 && (indent > schemaIndent || isBlankOrComment(content)) {
			continue
		}
		schemaIndent = -1
		if strings.TrimRight(content, " \r\n") == "openAPIV3Schema:" {
			schemaIndent = indent
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func isBlankOrComment(line string) bool {
	return strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#")
}

// Text returns the text of the whole file.
func (e *Entry) Text() string {
	text, err := s2.Decode(nil, e.compressed)
	if err != nil {
		panic(err) // this package encoded it
	}
	return string(text)
}

// Read returns the whole resource.
func (e *Entry) Read(budget *limit.Budget) (document.Value, error) {
	if err := budget.Charge(limit.CatalogByte, e.size); err != nil {
		return document.Value{}, err
	}
	documents, _, err := yaml.Reader{Limits: budget.Limits}.All(e.Text(), e.format)
	if err != nil {
		return document.Value{}, err
	}
	return document.NewArray(documents...).Item(e.Document).At(e.Path), nil
}

// Blame says in which file and document a fault of the resource is.
func (e *Entry) Blame(err error) error {
	return fmt.Errorf("%s: document %d: %w", e.FileName, e.Document+1, fault.Under(e.Path.Pointer(), err))
}
