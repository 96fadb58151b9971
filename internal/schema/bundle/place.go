package bundle

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
)

type file struct {
	name    string
	pointer string // of the document, in whatever holds it
	root    *place
}

// place is a value in a file, with what is in force there. Each has one place, so places compare by address.
type place struct {
	document.Value
	file     *file
	parent   *place
	segment  document.Segment
	children map[document.Segment]*place

	dialect  dialect
	resource *place   // the nearest that has an $id, or the file's root
	url      *url.URL // of the resource
}

func newFile(name, pointer string, content document.Value, inherited dialect) *file {
	f := &file{name: name, pointer: pointer}
	f.root = &place{Value: content, file: f, dialect: inherited, url: &url.URL{Scheme: "schema", Path: "/" + name}}
	f.root.resource = f.root
	switch version := content.Get("openapi").Text(); {
	case !isAPI(content):
		f.root.readDeclarations()
	case strings.HasPrefix(version, "3.1"):
		f.root.dialect = dialect{url: cmp.Or(content.Get("jsonSchemaDialect").Str(), jsonschema.Draft2020URL)}
	default:
		f.root.dialect = dialect{isOpenAPI30: true}
	}
	return f
}

// isAPI reports whether a document describes a whole API, in any version of OpenAPI.
func isAPI(content document.Value) bool {
	return content.Get("openapi").Text() != "" || content.Get("swagger").Text() != ""
}

func (p *place) key(key string) *place { return p.at(document.Keys(key)) }

func (p *place) at(path document.Path) *place {
	for _, segment := range path {
		p = p.child(segment)
	}
	return p
}

func (p *place) atPointer(pointer string) (*place, bool) {
	tokens, isPointer := document.SplitPointer(pointer)
	path := p.PathOf(tokens)
	if !isPointer || !p.At(path).Exists() {
		return nil, false
	}
	return p.at(path), true
}

func (p *place) child(segment document.Segment) *place {
	if known := p.children[segment]; known != nil {
		return known
	}
	child := &place{
		Value: p.Child(segment), file: p.file, parent: p, segment: segment,
		dialect: p.dialect, resource: p.resource, url: p.url,
	}
	if !p.dialect.isOpenAPI30 {
		child.readDeclarations()
	}
	if p.children == nil {
		p.children = map[document.Segment]*place{}
	}
	p.children[segment] = child
	return child
}

func (p *place) readDeclarations() {
	if declared := p.Get("$schema").Str(); declared != "" {
		p.dialect = dialect{url: declared}
	}
	const longestID = 2048 // each $id below this one gets a copy of it
	name, _, _ := strings.Cut(p.id(), "#")
	if id, err := p.url.Parse(name); err == nil && name != "" && len(id.String()) <= longestID {
		p.resource = p
		p.url = id
	}
}

func (p *place) id() string {
	switch {
	case p.dialect.ignoresBesideRef() && p.Get("$ref").Exists():
		return ""
	case p.dialect.draft() == jsonschema.Draft4:
		return p.Get("id").Str()
	default:
		return p.Get("$id").Str()
	}
}

func (p *place) path() document.Path {
	var path document.Path
	for ; p.parent != nil; p = p.parent {
		path = append(path, p.segment)
	}
	slices.Reverse(path)
	return path
}

func (p *place) pointer() string { return p.file.pointer + p.path().Pointer() }
