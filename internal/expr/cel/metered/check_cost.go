package metered

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

func (l *Language) chargeForChecking(budget *limit.Budget, root ast.Expr) error {
	nodes := countNodes(root)
	if err := budget.Charge(limit.CELNode, nodes); err != nil {
		return err
	}
	inferred := l.countInference(root)
	if err := budget.Charge(limit.CELInference, limit.Product(inferred.typeVariables, inferred.comparisons)); err != nil {
		return err
	}
	depth, size := boundTypes(root)
	return budget.Charge(limit.CELTypeStep, limit.Product(nodes, size, depth, depth))
}

func countNodes(root ast.Expr) int {
	count := 0
	visit(root, func(ast.Expr) { count++ })
	return count
}

// inference is the checker's work for a call, or for a whole expression.
type inference struct {
	typeVariables, comparisons int
}

func (l *Language) addInference(name string, function *decls.FunctionDecl) {
	total := l.inference[name]
	for _, overload := range function.OverloadDecls() {
		total.comparisons++
		total.typeVariables += len(overload.TypeParams())
	}
	l.inference[name] = total
}

func (l *Language) countInference(root ast.Expr) inference {
	var total inference
	visit(root, func(e ast.Expr) {
		var own inference
		switch e.Kind() {
		case ast.CallKind:
			own = l.inference[e.AsCall().FunctionName()]
		case ast.ListKind:
			own = literalInference(e.AsList().Size())
		case ast.MapKind:
			own = literalInference(2 * e.AsMap().Size())
		case ast.SelectKind, ast.ComprehensionKind:
			own.comparisons = 1
		}
		total.typeVariables += own.typeVariables
		total.comparisons += own.comparisons
	})
	return total
}

func literalInference(values int) inference {
	if values == 0 {
		return inference{typeVariables: 1}
	}
	return inference{comparisons: values - 1}
}
