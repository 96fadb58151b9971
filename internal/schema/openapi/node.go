// Package openapi reads OpenAPI 3.0 schema objects, and checks documents against them. A Dialect holds what differs
// between a plain schema and a CRD's.
package openapi

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Node is one vetted schema object, with references resolved. Nodes form cycles only through children.
type Node struct {
	Keywords   document.Value
	Properties map[string]*Node
	Additional *Node
	Items      *Node

	// The parser sets these from the keywords, and a Dialect may add to them.
	Closed        bool // undeclared keys are refused or dropped
	Required      []string
	UniqueItems   bool
	UniqueKeys    []string // that tell the items of a list map apart
	NullEndsCheck bool     // null is not held to allOf, anyOf, oneOf and not

	allOf, anyOf, oneOf, not []*Node

	kinds     document.KindSet
	pattern   *pattern.Pattern
	bounds    []bound
	enum      document.Value
	onlyTyped bool                   // it asks nothing of a scalar that takes a library
	validator func() ScalarValidator // built on first use
}

// Dialect is one reading of OpenAPI's keywords.
type Dialect interface {
	// Vet may refuse a schema object before it is read. A fault's pointer is relative to the object.
	Vet(at document.Path, schema document.Value) error
	// Complete adds what the dialect implies to a node whose children have been read, or refuses it as Vet does.
	Complete(n *Node) error
	// NewValidator returns the check of a scalar against n.ScalarSchema.
	NewValidator(n *Node) ScalarValidator
}

// ScalarValidator returns the keywords that a scalar breaks. Dialects differ in their formats and in what counts as
// an integer, so each leaves this to its own library.
type ScalarValidator func(v document.Value) (broken []string)

// RefuseAll is the ScalarValidator of a node whose keywords the library cannot read, though the parser passed them.
func RefuseAll(document.Value) []string { return []string{""} }

// Is reports whether a keyword is true.
func (n *Node) Is(keyword string) bool { return n.Keywords.Get(keyword).IsTrue() }

// HasType reports whether the node's own type, if it has one, takes a kind.
func (n *Node) HasType(kind document.Kind) bool { return n.kinds.Has(kind) }

// ScalarSchema returns the type and the keywords of a scalar that dialects read differently. The pattern is left out,
// because the libraries keep every pattern that they meet for ever.
func (n *Node) ScalarSchema() document.Value {
	return Only(n.Keywords, append([]string{"type", "nullable", IntOrString}, scalarKeywords...)...)
}

var scalarKeywords = []string{"enum", "format", "multipleOf"}

func (n *Node) hasSlowFormat() bool {
	format := n.Keywords.Get("format")
	return format.Exists() && format.Str() != "byte"
}

func (n *Node) child(key string) *Node {
	if property, declared := n.Properties[key]; declared {
		return property
	}
	return n.Additional
}

// branches are the other schemas that the same value is checked against.
func (n *Node) branches() []*Node { return slices.Concat(n.allOf, n.anyOf, n.oneOf, n.not) }

// declaredKinds returns what the schema's type allows, null aside. It is empty if there is no type.
func declaredKinds(schema document.Value) document.KindSet {
	if schema.Get("type").Exists() {
		return shape.KindsOfTypes(schema.Get("type").Str())
	}
	if schema.Get(IntOrString).IsTrue() {
		return shape.KindsOfTypes("integer", "string")
	}
	return 0
}

func allowedKinds(schema document.Value) document.KindSet {
	kinds := declaredKinds(schema)
	if kinds == 0 {
		return document.AnyKind
	}
	if schema.Get("nullable").IsTrue() {
		kinds |= document.KindsOf(document.Null)
	}
	return kinds
}
