package schema

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/spelling"
)

const (
	// References can chain far deeper than a document may nest, and every walk of a schema recurses.
	maxSchemaDepth = 1000
	// About what the libraries keep for each schema object, beside our own copy of it.
	bytesPerNode = 2 << 10
)

// parser vets a schema and turns it into nodes, so that no library meets one that it would panic on.
type parser struct {
	budget     *limit.Budget
	root       document.Value
	structural bool    // a CRD's: no references, and undeclared keys are dropped
	nodes      []*node // the root first
	patterns   patterns
	referred   map[string]*node // by pointer
	depth      int
	failures   int
	faults     fault.List
}

func newParser(budget *limit.Budget, root document.Value, structural bool) *parser {
	return &parser{budget: budget, root: root, structural: structural, patterns: patterns{}, referred: map[string]*node{}}
}

func (p *parser) parseRoot() (*node, error) {
	root := p.parseAt(nil)
	for _, section := range []string{"definitions", "$defs"} {
		for name := range p.root.Get(section).Keys() {
			p.parseAt(document.Keys(section, name))
		}
	}
	if err := cmp.Or(p.budget.CheckTime(), p.faults.Err()); err != nil {
		return nil, err
	}
	return root, checkGrowth(p.nodes)
}

// reparse returns the nodes of a structural schema that has been vetted, and whose patterns are therefore compiled.
func reparse(schema document.Value, compiled patterns) []*node {
	p := newParser(nil, schema, true)
	p.patterns = compiled
	p.parseAt(nil)
	return p.nodes
}

// bytes is about how much memory the schema takes once all of it has been used.
func (p *parser) bytes() int {
	return p.root.FrozenBytes() + len(p.nodes)*bytesPerNode + p.patterns.bytes()
}

func (p *parser) fail(at document.Path, format string, args ...any) *node {
	p.report(at, fault.Invalid("", format, args...))
	return &node{}
}

func (p *parser) report(at document.Path, err error) {
	if p.failures++; p.failures <= fault.MaxFaults {
		p.faults.AddUnder(at.Pointer(), err)
	}
}

func (p *parser) parse(at document.Path, schema document.Value) *node {
	if ref := schema.Get("$ref"); ref.Kind() == document.String {
		return p.follow(under(at, "$ref"), ref.Str())
	}
	n := &node{}
	p.fill(n, at, schema)
	return n
}

func (p *parser) fill(n *node, at document.Path, schema document.Value) {
	p.nodes = append(p.nodes, n)
	n.judge, n.onlyTyped = p.judgeOf(n), only(schema, scalarKeywords...).Len() == 0
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case schema.Kind() != document.Object:
		p.fail(at, "a schema must be an object, not %s", schema.Kind())
	case p.depth > maxSchemaDepth:
		p.fail(at, "schemas nest more than %d deep once references are followed", maxSchemaDepth)
	case p.structural && printedLength(at) > maxStructuralPath:
		p.fail(at, "the path to this schema is longer than %d bytes", maxStructuralPath)
	case schema.Get("$ref").Kind() == document.String:
		n.allOf = []*node{p.parse(at, schema)}
	default:
		n.keywords, n.closed = schema, p.isClosed(schema)
		for keyword, value := range schema.Members() {
			if p.vet(at, keyword, value) {
				p.read(n, under(at, keyword), keyword, value)
			}
		}
		if p.structural && schema.Get(listType).Str() == "map" {
			p.vetListMap(at, n)
		}
	}
}

func (p *parser) judgeOf(n *node) func() scalarJudge {
	newJudge := openAPIJudge
	if p.structural {
		newJudge = kubernetesJudge
	}
	return sync.OnceValue(func() scalarJudge { return newJudge(n) })
}

func (p *parser) isClosed(schema document.Value) bool {
	if additional := schema.Get("additionalProperties"); additional.Exists() {
		return additional.Kind() == document.Bool && !additional.IsTrue()
	}
	return p.structural && schema.Get("type").Str() == "object" && !schema.Get(preserveUnknown).IsTrue()
}

func (p *parser) vet(at document.Path, keyword string, value document.Value) bool {
	rule, known := keywords[keyword]
	switch {
	case known && rule.allows(value):
		return true
	case known:
		p.fail(under(at, keyword), "%s must be %s", keyword, rule.phrase)
	case !isAnnotation(keyword):
		p.fail(under(at, keyword), "%.80q is not a keyword of an OpenAPI 3.0 schema%s", keyword, spelling.Hint(keyword, slices.Values(slices.Sorted(maps.Keys(keywords)))))
	}
	return false
}

func (p *parser) read(n *node, at document.Path, keyword string, value document.Value) {
	switch keyword {
	case "properties":
		n.properties = make(map[string]*node, value.Len())
		for key, property := range value.Members() {
			n.properties[key] = p.parse(under(at, key), property)
		}
	case "additionalProperties":
		if value.Kind() == document.Object {
			n.additional = p.parse(at, value)
		}
	case "items":
		n.items = p.parse(at, value)
	case "not":
		n.not = []*node{p.parse(at, value)}
	case "allOf":
		n.allOf = p.parseEach(at, value)
	case "anyOf":
		n.anyOf = p.parseEach(at, value)
	case "oneOf":
		n.oneOf = p.parseEach(at, value)
	case validations:
		n.rules = value.Len()
	case "pattern":
		var err error
		if n.pattern, err = p.patterns.compile(p.budget, value.Str()); err != nil {
			p.report(at, err)
		}
	}
}

func (p *parser) parseEach(at document.Path, schemas document.Value) []*node {
	nodes := make([]*node, schemas.Len())
	for i, schema := range schemas.Items() {
		nodes[i] = p.parse(append(at, document.Index(i)), schema)
	}
	return nodes
}

func (p *parser) follow(at document.Path, ref string) *node {
	if p.structural {
		return p.fail(at, "a CRD or XRD may not use $ref")
	}
	fragment, isLocal := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(fragment)
	tokens, isPointer := document.SplitPointer(pointer)
	if !isLocal || err != nil || !isPointer {
		return p.fail(at, "$ref must point into the schema itself, as #/definitions/name does")
	}
	path := p.root.PathOf(tokens)
	if !p.root.At(path).Exists() {
		return p.fail(at, "$ref points to nothing in the schema")
	}
	return p.parseAt(path)
}

// parseAt parses each place once, however many references lead to it.
func (p *parser) parseAt(path document.Path) *node {
	n, seen := p.referred[path.Pointer()]
	if !seen {
		n = &node{}
		p.referred[path.Pointer()] = n
		p.fill(n, path, p.root.At(path))
	}
	return n
}

// under extends a path that is only used until the next sibling's turn.
func under(at document.Path, key string) document.Path { return append(at, document.Key(key)) }
