// Package bundle takes one schema out of an OpenAPI document or a JSON Schema, with all that it refers to there and in
// other files, and makes of it a schema that stands alone. It reads nothing else of the document, so neither the
// size nor the faults of the rest matter.
package bundle

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
)

// Source is a document to take a schema from.
type Source struct {
	Document document.Value
	Pointer  string // where it stands, for faults
	Name     string // of its file, in the folder that Load reads
	// Load reads another file, by its path from that folder with slashes. If it is nil, no other file may be named.
	Load func(name string) (document.Value, error)
}

// Bundle is a schema whose references all lead to its own definitions, one of which is the chosen schema.
type Bundle struct {
	Schema document.Value
	chosen *place
	places map[string]*place // by the name of the definition
}

// Definitions starts each reference of a Bundle.
const Definitions = "#/definitions/"

// Origin returns the file and the pointer from which a part of the bundle was taken.
func (b *Bundle) Origin(pointer string) (file, inFile string) {
	name, rest, isInside := strings.Cut(strings.TrimPrefix("#"+pointer, Definitions), "/")
	from := b.places[name]
	switch {
	case from == nil:
		return b.chosen.file.name, b.chosen.pointer()
	case isInside:
		return from.file.name, from.pointer() + "/" + rest
	default:
		return from.file.name, from.pointer()
	}
}

// FileFault is a fault whose pointers lead into one of a source's files.
type FileFault struct {
	File string
	error
}

func (f FileFault) Unwrap() error { return f.error }

// A key of a schema takes about as much time and memory as this many items of a document.
const itemsPerSchemaKey = 8

// CheckCount refuses a schema of this many keys and items.
func CheckCount(limits *limit.Limits, count int) error {
	if most := limits.Items / itemsPerSchemaKey; count > most {
		return limit.Exceeded("max-items", "the schema has more than %d keys and items, an eighth of the limit", most)
	}
	return nil
}

// Extract bundles the schema that a choice names.
func Extract(budget *limit.Budget, source Source, choice Choice) (*Bundle, error) {
	files := newFiles(budget, source)
	chosen, err := files.choose(choice)
	if err != nil {
		return nil, err
	}
	c := newCopier(files, choice.unneeded())
	root := c.refer(chosen, nil)
	if err := c.copyAll(); err != nil {
		return nil, err
	}

	declared := c.commonDialect()
	b := &Bundle{chosen: chosen, places: map[string]*place{}}
	definitions := make([]document.Member, len(c.definitions))
	for i, d := range c.definitions {
		if declared.isDeclared() && !d.place.dialect.isDeclared() {
			d.copy = jsonschema.WidenTypes(d.copy)
		}
		if declared.isDeclared() && isAPI(files.main.root.Value) { // many were once in OpenAPI 3.0
			d.copy = jsonschema.Modernize(d.copy)
		}
		definitions[i] = document.Field(d.name, d.copy)
		b.places[d.name] = d.place
	}
	b.Schema = document.NewObject(
		document.TextField("$schema", declared.url),
		document.Field("$ref", root),
		document.Field("definitions", document.NewObject(definitions...)),
	)
	return b, nil
}

// dialect is how the keywords at some place are read.
type dialect struct {
	url         string // the $schema in force, if there is one
	isOpenAPI30 bool
}

func (d dialect) isDeclared() bool { return d.url != "" }

func (d dialect) draft() jsonschema.Draft { return jsonschema.DraftOf(d.url) }

func (d dialect) ignoresBesideRef() bool { return d.isOpenAPI30 || d.draft().IgnoresBesideRef() }

// commonDialect is that of every definition, or else the one that reads the spellings of all drafts.
func (c *copier) commonDialect() dialect {
	common := c.definitions[0].place.dialect
	for _, d := range c.definitions {
		if d.place.dialect.draft() != common.draft() {
			return dialect{url: jsonschema.LatestURL}
		}
	}
	return common
}

func (p *place) invalid(format string, args ...any) error {
	return FileFault{File: p.file.name, error: fault.Invalid(p.pointer(), format, args...)}
}
