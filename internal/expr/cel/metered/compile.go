package metered

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// IssuesError is what the parser or the checker found wrong with an expression. Its user words it.
type IssuesError struct {
	*cel.Issues
}

func (e IssuesError) Error() string { return e.String() }

// Parse parses an expression. It fails with an IssuesError, or at a limit.
func (l *Language) Parse(budget *limit.Budget, text string) (*cel.Ast, error) {
	if err := budget.Charge(limit.CELByte, min(len(text), LongestExpression)); err != nil {
		return nil, err
	}
	tree, issues := l.Env.Parse(text)
	if issues.Err() != nil {
		return nil, IssuesError{issues}
	}
	return tree, nil
}

// Check works out the types of a parsed expression. It fails with an IssuesError, or at a limit.
func (l *Language) Check(budget *limit.Budget, tree *cel.Ast) (*cel.Ast, error) {
	if err := l.chargeForChecking(budget, tree.NativeRep().Expr()); err != nil {
		return nil, err
	}
	restore := hidePatterns(tree.NativeRep())
	defer restore()
	checked, issues := l.Env.Check(tree)
	if issues.Err() != nil {
		return nil, IssuesError{issues}
	}
	return checked, nil
}

// hidePatterns empties the literals that the checker would compile as regexps, at no charge to any budget.
func hidePatterns(tree *ast.AST) (restore func()) {
	factory := ast.NewExprFactory()
	hidden := map[ast.Expr]ast.Expr{}
	visit(tree.Expr(), func(e ast.Expr) {
		if e.AsCall().FunctionName() != "matches" || len(e.AsCall().Args()) == 0 {
			return
		}
		literal := e.AsCall().Args()[0]
		if text, isText := literal.AsLiteral().(types.String); isText {
			hidden[literal] = factory.NewLiteral(literal.ID(), text)
			literal.SetKindCase(factory.NewLiteral(literal.ID(), types.String("")))
		}
	})
	return func() {
		for literal, original := range hidden {
			literal.SetKindCase(original)
		}
	}
}

// Options are what a user adds to the plan of an expression.
type Options struct {
	// Before and After go on either side of the meter.
	Before, After []interpreter.PlannerOption
	// Patterns takes the constant regexps, so that expressions can share them. It may be nil.
	Patterns *pattern.Set
	// RefuseBadPatterns makes a constant regexp that is invalid a fault now, and not when it is reached.
	RefuseBadPatterns bool
}

// Expression is a compiled expression. It is safe for concurrent use.
type Expression struct {
	plan     interpreter.InterpretableV2
	patterns *pattern.Set
	loops    bool
}

// Plan makes a checked expression ready to run.
func (l *Language) Plan(budget *limit.Budget, checked *cel.Ast, options Options) (*Expression, error) {
	if err := budget.Charge(limit.CELProgram, 1); err != nil {
		return nil, err
	}
	tree := checked.NativeRep()
	x := &Expression{patterns: options.Patterns}
	visit(tree.Expr(), func(e ast.Expr) { x.loops = x.loops || e.Kind() == ast.ComprehensionKind })
	if x.patterns == nil {
		x.patterns = &pattern.Set{}
	}
	for _, expression := range constantPatterns(tree) {
		_, err := x.patterns.Compile(budget, expression)
		if fault.EndsRequest(err) || err != nil && options.RefuseBadPatterns {
			return nil, err
		}
	}

	planning := append([]interpreter.PlannerOption{interpreter.InterruptableEval()}, options.Before...)
	planning = append(planning, interpreter.CustomDecoratorV2(l.meter))
	planning = append(planning, options.After...)
	provider := l.Env.CELTypeProvider()
	adapter := l.Env.CELTypeAdapter()
	attributes := interpreter.NewAttributeFactory(l.Env.Container, adapter, provider)
	plan, err := interpreter.NewInterpreter(l.dispatcher, l.Env.Container, provider, adapter, attributes).NewInterpretable(tree, planning...)
	if err != nil {
		return nil, fault.Invalid("", "invalid CEL: %.300v", err)
	}
	x.plan = plan
	return x, nil
}

// Names reports whether a checked expression names a variable.
func Names(checked *cel.Ast, variable string) bool {
	for _, reference := range checked.NativeRep().ReferenceMap() {
		if reference.Name == variable {
			return true
		}
	}
	return false
}

// visit calls each for an expression and all that it holds.
func visit(root ast.Expr, each func(ast.Expr)) { ast.PreOrderVisit(root, ast.NewExprVisitor(each)) }
