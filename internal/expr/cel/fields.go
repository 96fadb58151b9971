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

// firstFields picks those of an expression's uses that explain it.
func firstFields(uses []Field) []Field {
	var fields []Field
	for _, use := range uses {
		isOfDocument := use.Variable == "source" || use.Variable == "target" || use.Variable == "environment"
		isListed := slices.ContainsFunc(fields, func(f Field) bool {
			return f.Variable == use.Variable && slices.Equal(f.Path, use.Path)
		})
		if isOfDocument && !isListed && len(use.Path) > 0 && len(fields) < mostFields {
			fields = append(fields, use)
		}
	}
	return fields
}

func asField(expr ast.Expr) (Field, bool) {
	if expr.Kind() == ast.IdentKind {
		return Field{Variable: expr.AsIdent()}, true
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
