// Package schema checks documents against OpenAPI schemas, CRDs and XRDs, and says what those know of a kind.
package schema

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Schema is a compiled OpenAPI schema, CRD or XRD. Goroutines may share it.
type Schema struct {
	plain *node       // an OpenAPI schema, or
	kinds []*resource // the kind of a CRD, or the composite and then the claim of an XRD
	bytes int
}

// The kinds of resource that define other kinds.
const (
	CRDKind = "CustomResourceDefinition"
	XRDKind = "CompositeResourceDefinition"
)

// A key of a schema takes about as much time and memory as this many items of a document.
const itemsPerSchemaKey = 8

// Compile reads a plain OpenAPI 3.0 schema object, a CRD or an XRD. Its faults point into source.
func Compile(budget *limit.Budget, source document.Value) (*Schema, error) {
	if most := budget.Items / itemsPerSchemaKey; source.Count() > most {
		return nil, limit.Exceeded("max-items", "the schema has more than %d keys and items, an eighth of the limit", most)
	}
	switch kind := source.Get("kind"); {
	case source.Kind() != document.Object:
		return nil, fault.Invalid("", "a schema must be an object, not %s", source.Kind())
	case kind.Str() == CRDKind:
		return compileCRD(budget, source)
	case kind.Str() == XRDKind:
		return compileXRD(budget, source)
	case kind.Exists():
		return nil, fault.Invalid("/kind", "must be %s or %s; a plain OpenAPI schema has no kind", CRDKind, XRDKind)
	default:
		return compilePlain(budget, source)
	}
}

// Bytes is about how much memory the schema takes once all of it has been used.
func (s *Schema) Bytes() int { return s.bytes }

// Describes reports whether the schema is a CRD or XRD that has this version of this kind.
func (s *Schema) Describes(apiVersion, kind string) bool {
	return s.resource(kind).version(apiVersion) != nil
}

func (s *Schema) resource(kind string) *resource {
	if s == nil {
		return nil
	}
	for _, r := range s.kinds {
		if r.kind == kind {
			return r
		}
	}
	return nil
}

// Custom returns how doc merges, or nil unless the schema is the definition of its group and kind.
func (s *Schema) Custom(doc document.Value) *apply.Custom {
	apiVersion, kind := object.TypeOf(doc)
	if r := s.resource(kind); r != nil && r.inGroup(apiVersion) {
		return r.custom
	}
	return nil
}

// Check reports how doc breaks the schema. It fails only at a limit.
func (s *Schema) Check(budget *limit.Budget, doc document.Value) (Report, error) {
	if s.plain != nil {
		return checkPlain(budget, s.plain, doc)
	}
	_, kind := object.TypeOf(doc)
	if r := s.resource(kind); r != nil {
		return r.check(budget, doc)
	}
	expected := s.kinds[0].kind
	for _, claim := range s.kinds[1:] {
		expected += " or " + claim.kind
	}
	return mismatch("kind", expected), nil
}

// WithDefaults fills in the defaults of a CRD or XRD. A document that the schema does not describe comes back as it is.
func (s *Schema) WithDefaults(limits *limit.Limits, doc document.Value) (document.Value, error) {
	if !s.Describes(object.TypeOf(doc)) {
		return doc, nil
	}
	return s.Custom(doc).WithDefaults(limits, doc)
}

// Shape returns what the schema says of a kind's documents, or nil if it says nothing. A plain schema speaks
// of every kind. An empty kind is the defined one, and an empty apiVersion its stored version.
func (s *Schema) Shape(apiVersion, kind string) *Shape {
	if root := s.root(apiVersion, kind); root != nil {
		return newShape(root)
	}
	return nil
}

func (s *Schema) root(apiVersion, kind string) *node {
	if s == nil {
		return nil
	}
	if s.plain != nil {
		return s.plain
	}
	r := s.resource(kind)
	if kind == "" {
		r = s.kinds[0]
	}
	if r != nil && apiVersion == "" {
		apiVersion = r.stored
	}
	if v := r.version(apiVersion); v != nil {
		return v.root()
	}
	return nil
}
