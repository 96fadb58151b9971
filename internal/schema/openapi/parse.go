package openapi

import (
	"cmp"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

const (
	// References can chain far deeper than a document may nest, and every walk of a schema recurses.
	maxSchemaDepth = 1000
	// About what the libraries keep for each schema object, beside our own copy of it.
	bytesPerNode = 2 << 10
)

// Tree is a parsed schema.
type Tree struct {
	Root     *Node
	Nodes    []*Node // the root first
	Patterns *pattern.Set
	source   document.Value
}

// Bytes is about how much memory the schema takes once all of it has been used.
func (t *Tree) Bytes() int {
	return t.source.FrozenBytes() + len(t.Nodes)*bytesPerNode + t.Patterns.Bytes()
}

// parser vets a schema and turns it into nodes, so that no library meets one that it would panic on.
type parser struct {
	Tree
	budget   *limit.Budget
	dialect  Dialect
	referred map[string]*Node // by pointer
	depth    int
	failures int
	faults   fault.List
}

// Parse vets a schema and returns its nodes, which keep source. Its faults point into source.
func Parse(budget *limit.Budget, source document.Value, dialect Dialect) (*Tree, error) {
	p := parse(budget, source, dialect, &pattern.Set{})
	if err := cmp.Or(budget.CheckTime(), p.faults.Err()); err != nil {
		return nil, err
	}
	tree := p.Tree
	return &tree, checkGrowth(tree.Nodes)
}

// Release gives back what Parse charged for the nodes, once they are dropped. The patterns stay.
func (t *Tree) Release(budget *limit.Budget) { budget.Release(len(t.Nodes) * limit.SchemaNode.Kept) }

// Reparse returns the root of a schema that Parse has passed, and whose patterns are therefore compiled.
func Reparse(source document.Value, dialect Dialect, compiled *pattern.Set) *Node {
	return parse(nil, source, dialect, compiled).Root
}

func parse(budget *limit.Budget, source document.Value, dialect Dialect, patterns *pattern.Set) *parser {
	p := &parser{budget: budget, dialect: dialect, referred: map[string]*Node{}}
	p.Tree = Tree{Patterns: patterns, source: source}
	p.Root = p.parseAt(nil)
	for _, section := range []string{"definitions", "$defs"} {
		for name := range source.Get(section).Keys() {
			p.parseAt(document.Keys(section, name))
		}
	}
	return p
}

func (p *parser) fail(at document.Path, format string, args ...any) {
	p.passes(at, fault.Invalid("", format, args...))
}

// passes reports whether err is nil, and records it otherwise.
func (p *parser) passes(at document.Path, err error) bool {
	if err == nil {
		return true
	}
	p.failures++
	if p.failures <= fault.MaxFaults || fault.EndsRequest(err) && !p.faults.Ended() {
		p.faults.AddUnder(at.Pointer(), err)
	}
	return false
}

func (p *parser) parse(at document.Path, schema document.Value) *Node {
	n := newNode()
	ref := schema.Get("$ref")
	if ref.Kind() != document.String {
		p.fill(n, at, schema)
		return n
	}
	if !p.passes(at, p.dialect.Vet(at, schema)) {
		return n
	}
	target := p.follow(Under(at, "$ref"), ref.Str())
	if !shape.MarksSecret(schema) {
		return target
	}
	// OpenAPI 3.0 ignores what stands beside a reference, but the author's secret must stay one.
	n.Keywords = document.NewObject(document.Field("writeOnly", document.NewBool(true)))
	n.allOf = []*Node{target}
	p.Nodes = append(p.Nodes, n)
	return n
}

func newNode() *Node { return &Node{kinds: document.AnyKind, onlyTyped: true} }

func (p *parser) fill(n *Node, at document.Path, schema document.Value) {
	p.Nodes = append(p.Nodes, n)
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.faults.Ended() || !p.passes(at, p.charge(schema)):
	case schema.Kind() != document.Object:
		p.fail(at, "a schema must be an object, not %s", schema.Kind())
	case p.depth > maxSchemaDepth:
		p.fail(at, "schemas nest more than %d deep once references are followed", maxSchemaDepth)
	case schema.Get("$ref").Kind() == document.String:
		n.allOf = []*Node{p.parse(at, schema)}
	case p.passes(at, p.dialect.Vet(at, schema)):
		p.readKeywords(n, at, schema)
		p.passes(at, p.dialect.Complete(n))
	}
}

func (p *parser) charge(schema document.Value) error {
	if p.budget == nil { // it was paid for when it was first parsed
		return nil
	}
	const keywordsPerNode = 16
	return p.budget.Charge(limit.SchemaNode, 1+(schema.Len()+schema.Get("required").Len())/keywordsPerNode)
}

func (p *parser) readKeywords(n *Node, at document.Path, schema document.Value) {
	dialect := p.dialect
	n.Keywords = schema
	n.kinds = allowedKinds(schema)
	n.bounds = boundsOf(schema)
	n.enum = schema.Get("enum")
	n.onlyTyped = Only(schema, scalarKeywords...).Len() == 0
	n.validator = sync.OnceValue(func() ScalarValidator { return dialect.NewValidator(n) })
	for keyword, value := range schema.Members() {
		place := Under(at, keyword)
		if p.failures > fault.MaxFaults || p.faults.Ended() {
			return
		}
		if p.passes(place, vetKeyword(keyword, value)) {
			p.read(n, place, keyword, value)
		}
	}
}

func (p *parser) read(n *Node, at document.Path, keyword string, value document.Value) {
	switch keyword {
	case "properties":
		n.Properties = make(map[string]*Node, value.Len())
		for key, property := range value.Members() {
			n.Properties[key] = p.parse(Under(at, key), property)
		}
	case "additionalProperties":
		if value.Kind() == document.Object {
			n.Additional = p.parse(at, value)
		} else {
			n.Closed = !value.IsTrue()
		}
	case "items":
		n.Items = p.parse(at, value)
	case "not":
		n.not = []*Node{p.parse(at, value)}
	case "allOf":
		n.allOf = p.parseEach(at, value)
	case "anyOf":
		n.anyOf = p.parseEach(at, value)
	case "oneOf":
		n.oneOf = p.parseEach(at, value)
	case "required":
		n.Required = Strings(value)
	case "uniqueItems":
		n.UniqueItems = value.IsTrue()
	case "nullable":
		n.NullEndsCheck = value.IsTrue()
	case "pattern":
		compiled, err := p.Patterns.Compile(p.budget, pattern.FromJavaScript(value.Str()))
		if p.passes(at, err) {
			n.pattern = compiled
		}
	}
}

func (p *parser) parseEach(at document.Path, schemas document.Value) []*Node {
	nodes := make([]*Node, schemas.Len())
	for i, schema := range schemas.Items() {
		nodes[i] = p.parse(append(at, document.Index(i)), schema)
	}
	return nodes
}

// Under returns a path with one more key. It may share memory with at, so it is valid until the next call for at.
func Under(at document.Path, key string) document.Path { return append(at, document.Key(key)) }
