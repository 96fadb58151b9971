package openapi

import (
	"errors"
	"slices"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/format"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Plain is a compiled OpenAPI 3.0 schema object, which describes documents of every kind.
type Plain struct {
	root  *Node
	part  func() *shape.Part
	bytes int
}

// CompilePlain reads a schema object. Its faults point into source.
func CompilePlain(budget *limit.Budget, source document.Value) (*Plain, error) {
	if err := budget.Keep(source.FrozenBytes()); err != nil {
		return nil, err
	}
	tree, err := Parse(budget, source.Freeze(), plainDialect{})
	if err != nil {
		return nil, err
	}
	return &Plain{root: tree.Root, part: sync.OnceValue(tree.Root.Part), bytes: tree.Bytes()}, nil
}

// Check reports how doc breaks the schema.
func (p *Plain) Check(budget *limit.Budget, _, doc document.Value) (report.Report, error) {
	result, err := Check(budget, p.root, doc)
	return report.Of(result.Violations), err
}

// Root returns what the schema says of a whole document.
func (p *Plain) Root(_, _ string) *shape.Part { return p.part() }

// Bytes is about how much memory the schema takes once all of it has been used.
func (p *Plain) Bytes() int { return p.bytes }

type plainDialect struct{}

func (plainDialect) Vet(document.Path, document.Value) error { return nil }

func (plainDialect) Complete(*Node) error { return nil }

func (plainDialect) NewValidator(n *Node) ScalarValidator {
	var schema openapi3.Schema
	if err := schema.UnmarshalJSON(document.AppendJSON(nil, n.ScalarSchema())); err != nil {
		return RefuseAll
	}
	if schema.Type == nil && n.Is(IntOrString) {
		schema.Type = &openapi3.Types{openapi3.TypeInteger, openapi3.TypeString}
	}
	// OpenAPI 3.0.3 lets null through where there is no type. kin-openapi does not.
	schema.Nullable = schema.Nullable || schema.Type == nil && (schema.Enum == nil || slices.Contains(schema.Enum, nil))
	options := []openapi3.SchemaValidationOption{openapi3.MultiErrors()}
	if check := format.ForPlainSchemas(schema.Format); check != nil {
		options = append(options, openapi3.WithStringFormatValidator(schema.Format, openapi3.NewCallbackValidator(check)))
	}
	return func(v document.Value) []string {
		return brokenKeywords(schema.VisitJSON(document.ToAny(v), options...))
	}
}

func brokenKeywords(err error) []string {
	if several, ok := errors.AsType[openapi3.MultiError](err); ok {
		var broken []string
		for _, each := range several {
			broken = append(broken, brokenKeywords(each)...)
		}
		return broken
	}
	if one, ok := errors.AsType[*openapi3.SchemaError](err); ok {
		return []string{one.SchemaField}
	}
	if err != nil {
		return []string{""}
	}
	return nil
}
