package cel

import (
	"sync"

	"github.com/google/cel-go/cel"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// PlainLanguage is CEL with no extensions, as composition functions offer it.
type PlainLanguage struct {
	scope scope
}

// NewPlainLanguage declares the variables that expressions may name.
func NewPlainLanguage(variables ...string) PlainLanguage {
	return PlainLanguage{scope: sync.OnceValue(func() *metered.Language {
		options := []cel.EnvOption{cel.ParserExpressionSizeLimit(metered.LongestExpression), cel.ParserRecursionLimit(deepestExpression)}
		for _, name := range variables {
			options = append(options, cel.Variable(name, cel.DynType))
		}
		return metered.NewLanguage(metered.Must(cel.NewEnv(options...)), nil)
	})}
}

// Compile compiles an expression, to be run by HoldsFor.
func (l PlainLanguage) Compile(budget *limit.Budget, text string) (*Program, error) {
	return compile(budget, l.scope, text)
}

// HoldsFor evaluates a condition of a PlainLanguage. variables is an object with a member for each.
func (p *Program) HoldsFor(budget *limit.Budget, variables document.Value) (bool, error) {
	return p.Holds(budget, Documents{variables: variables})
}

// WithDoubles returns a document in which CEL finds every number to be a double, as it does in a protobuf Struct.
func WithDoubles(v document.Value) document.Value {
	switch v.Kind() {
	case document.Integer:
		return document.NewFloat(v.Float()).MadeFrom(v)
	case document.Array:
		items := make([]document.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = WithDoubles(item)
		}
		return document.NewArray(items...)
	case document.Object:
		members := make([]document.Member, 0, v.Len())
		for key, value := range v.Members() {
			members = append(members, document.Field(key, WithDoubles(value)))
		}
		return document.NewObject(members...)
	default:
		return v
	}
}
