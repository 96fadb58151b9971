// Package cel compiles and evaluates the CEL of `when` and of the cel transform.
package cel

import (
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// The parser and the checker cannot be interrupted, and take more than linear time.
	longestExpression = 10_000
	deepestExpression = 64
	longestPrecision  = 100

	bytesPerProgram   = 16 << 10
	bytesPerCharacter = 128
	iterationsPerLook = 256 // at the clock
)

// Documents are what an expression can name beside `value`.
type Documents struct {
	Source, Target, Environment document.Value
}

// Program is a compiled expression. It is safe for concurrent use.
type Program struct {
	program     cel.Program
	kinds       document.KindSet
	readsSource bool
}

var conditionEnv = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.Variable("source", cel.DynType), cel.Variable("target", cel.DynType), cel.Variable("environment", cel.DynType),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		cel.ParserExpressionSizeLimit(longestExpression), cel.ParserRecursionLimit(deepestExpression),
		ext.Strings(ext.StringsMaxPrecision(longestPrecision)), ext.Lists(), ext.Math(),
		cel.Function("fromJSON", cel.Overload("fromJSON_string", []*cel.Type{cel.StringType}, cel.DynType)),
		cel.Function("fromYAML", cel.Overload("fromYAML_string", []*cel.Type{cel.StringType}, cel.DynType)),
		cel.Function("toJSON", cel.Overload("toJSON_dyn", []*cel.Type{cel.DynType}, cel.StringType)),
		cel.Function("toYAML", cel.Overload("toYAML_dyn", []*cel.Type{cel.DynType}, cel.StringType)),
	)
})

var transformEnv = sync.OnceValues(func() (*cel.Env, error) {
	env, err := conditionEnv()
	if err != nil {
		return nil, err
	}
	return env.Extend(cel.Variable("value", cel.DynType))
})

// CompileCondition compiles a `when`.
func CompileCondition(budget *limit.Budget, text string) (*Program, error) {
	p, err := compile(budget, conditionEnv, text)
	if err == nil && !p.kinds.Has(document.Bool) {
		return nil, fault.Invalid("", "the condition gives %s, not a boolean", p.kinds)
	}
	return p, err
}

// CompileTransform compiles an expression that may name `value` too.
func CompileTransform(budget *limit.Budget, text string) (*Program, error) {
	return compile(budget, transformEnv, text)
}

func compile(budget *limit.Budget, newEnv func() (*cel.Env, error), text string) (*Program, error) {
	env, err := newEnv()
	if err != nil {
		return nil, fmt.Errorf("setting up CEL: %w", err)
	}
	if err := budget.CheckTime(); err != nil {
		return nil, err
	}
	if err := budget.Grow(bytesPerProgram+len(text)*bytesPerCharacter, 0); err != nil {
		return nil, err
	}
	tree, issues := env.Parse(text)
	if issues.Err() == nil {
		untypeMapKeys(tree.NativeRep())
		tree, issues = env.Check(tree)
	}
	if issues.Err() != nil {
		return nil, explainIssues(issues)
	}
	program, err := env.Program(tree, cel.CustomDecoratorV2(decorate), cel.InterruptCheckFrequency(iterationsPerLook))
	if err != nil {
		return nil, fault.Invalid("", "invalid CEL: %v", err)
	}
	return &Program{program: program, kinds: kindsOf(tree.OutputType()), readsSource: names(tree.NativeRep(), "source")}, nil
}

func explainIssues(issues *cel.Issues) error {
	first := issues.Errors()[0]
	return fault.Invalid("", "invalid CEL at line %d, column %d: %.300s",
		max(first.Location.Line(), 1), max(first.Location.Column(), 0)+1, first.Message)
}

// untypeMapKeys wraps the keys of map literals in dyn(). Otherwise each `.map(a, {a: a})` of a chain
// doubles the size of the type that the checker works out.
func untypeMapKeys(tree *ast.AST) {
	factory, nextID := ast.NewExprFactory(), ast.MaxID(tree)
	for _, literal := range ast.MatchDescendants(ast.NavigateAST(tree), ast.KindMatcher(ast.MapKind)) {
		for _, entry := range literal.AsMap().Entries() {
			if key := entry.AsMapEntry().Key(); key.Kind() != ast.LiteralKind {
				nextID++
				inner := factory.NewUnspecifiedExpr(nextID)
				inner.SetKindCase(key)
				key.SetKindCase(factory.NewCall(key.ID(), "dyn", inner))
			}
		}
	}
}

func names(tree *ast.AST, variable string) bool {
	for _, reference := range tree.ReferenceMap() {
		if reference.Name == variable {
			return true
		}
	}
	return false
}

func kindsOf(t *cel.Type) document.KindSet {
	switch t.Kind() {
	case types.BoolKind:
		return document.KindsOf(document.Bool)
	case types.IntKind:
		return document.KindsOf(document.Integer)
	case types.DoubleKind, types.UintKind:
		return document.KindsOf(document.Integer, document.Float)
	case types.StringKind:
		return document.KindsOf(document.String)
	case types.ListKind:
		return document.KindsOf(document.Array)
	case types.MapKind:
		return document.KindsOf(document.Object)
	default:
		return document.AnyKind
	}
}

// Kinds returns what the result may be.
func (p *Program) Kinds() document.KindSet { return p.kinds }

// ReadsSource reports whether the expression names the source.
func (p *Program) ReadsSource() bool { return p.readsSource }

// Holds evaluates a condition.
func (p *Program) Holds(budget *limit.Budget, documents Documents) (bool, error) {
	result, err := p.Eval(budget, documents, document.Value{})
	if err == nil && result.Kind() != document.Bool {
		return false, fault.Failed("the condition gives %s, not a boolean", result.Kind())
	}
	return result.IsTrue(), err
}

// Eval evaluates the expression, and charges the budget for it.
func (p *Program) Eval(budget *limit.Budget, documents Documents, value document.Value) (document.Value, error) {
	ctx, cancel := budget.Context()
	defer cancel()
	e := &evaluation{budget: budget, documents: documents, value: value}
	result, _, err := p.program.ContextEval(ctx, e)
	switch {
	case e.refusal != nil:
		return document.Value{}, e.refusal
	case ctx.Err() != nil:
		return document.Value{}, budget.CheckTime()
	case err != nil:
		return document.Value{}, fault.Failed("the CEL expression failed").WithDetail(fmt.Sprintf("%.300s", err))
	default:
		return e.export(result)
	}
}

// evaluation is the state of one Eval. It is the activation too, which is how calls find it.
type evaluation struct {
	budget    *limit.Budget
	documents Documents
	value     document.Value
	refusal   error
}

// evaluationName is a name that no expression can spell.
const evaluationName = "#evaluation"

func (e *evaluation) Parent() cel.Activation { return nil }

func (e *evaluation) ResolveName(name string) (any, bool) {
	switch name {
	case evaluationName:
		return e, true
	case "value":
		return toCEL(e.value), true
	case "source":
		return toCEL(e.documents.Source), true
	case "target":
		return toCEL(e.documents.Target), true
	case "environment":
		return toCEL(e.documents.Environment), true
	default:
		return nil, false
	}
}

// export charges for a value before it converts it, since shared parts may make it far larger than it looks.
func (e *evaluation) export(v ref.Val) (document.Value, error) {
	if err := e.budget.SpendCEL(weigh(v, e.budget.CELCostLeft())); err != nil {
		return document.Value{}, err
	}
	converted, err := fromCEL(v)
	if err != nil {
		return converted, err
	}
	if err := e.budget.CheckNesting(converted.Depth()); err != nil {
		return converted, err
	}
	return converted, e.budget.CheckSize(converted.Size())
}
