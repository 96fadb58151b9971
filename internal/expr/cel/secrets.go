package cel

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// appendUses adds every variable that an expression names, each with as much of a path as is spelt out.
func appendUses(uses []Field, expr ast.NavigableExpr) []Field {
	if field, ok := asField(expr); ok {
		field.Variable = strings.TrimPrefix(field.Variable, ".")
		return append(uses, field)
	}
	for _, child := range expr.Children() {
		uses = appendUses(uses, child)
	}
	return uses
}

// usesSecret reports whether the expression can reach a secret. CEL's values have no room for a mark, so all that
// such an expression gives is secret.
func (p *Program) usesSecret(documents *Documents, value document.Value) bool {
	return slices.ContainsFunc(p.uses, func(use Field) bool {
		at := documents.variable(use.Variable, value)
		for _, segment := range use.Path {
			if !at.HoldsSecret() || at.IsSecret() {
				break
			}
			at = at.Child(segment)
		}
		return at.HoldsSecret()
	})
}
