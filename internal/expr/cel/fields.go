package cel

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Field is a part of a variable that an expression names outright, as source.spec.ports[0] or source.?spec['a.b'].
type Field struct {
	Variable string
	Path     document.Path
}

// An expression may name hundreds of fields, and the first few explain it.
const mostFields = 16

// Fields returns the first fields that the expression names, in the order of its text.
func (p *Program) Fields() []Field { return p.fields }

// appendFields adds the fields that an expression names to a list.
func appendFields(fields []Field, expr ast.NavigableExpr) []Field {
	if field, ok := asField(expr); ok {
		isListed := slices.ContainsFunc(fields, func(f Field) bool {
			return f.Variable == field.Variable && slices.Equal(f.Path, field.Path)
		})
		if isListed || len(field.Path) == 0 || len(fields) == mostFields {
			return fields
		}
		return append(fields, field)
	}
	for _, child := range expr.Children() {
		fields = appendFields(fields, child)
	}
	return fields
}

func asField(expr ast.Expr) (Field, bool) {
	if expr.Kind() == ast.IdentKind {
		name := expr.AsIdent()
		return Field{Variable: name}, name == "source" || name == "target" || name == "environment"
	}
	operand, segment, ok := asLookup(expr)
	if !ok {
		return Field{}, false
	}
	field, ok := asField(operand)
	field.Path = append(field.Path, segment)
	return field, ok
}

// asLookup takes apart a.b, a.?b, a['b'], a[0] and their kind.
func asLookup(expr ast.Expr) (operand ast.Expr, segment document.Segment, ok bool) {
	if expr.Kind() == ast.SelectKind {
		return expr.AsSelect().Operand(), document.Key(expr.AsSelect().FieldName()), true
	}
	if expr.Kind() != ast.CallKind {
		return nil, segment, false
	}
	call := expr.AsCall()
	if name := call.FunctionName(); name != operators.Index && name != operators.OptIndex && name != operators.OptSelect {
		return nil, segment, false
	}
	switch literal := call.Args()[1].AsLiteral().(type) {
	case types.String:
		return call.Args()[0], document.Key(string(literal)), true
	case types.Int:
		return call.Args()[0], document.Index(int(literal)), literal >= 0
	default:
		return nil, segment, false
	}
}
