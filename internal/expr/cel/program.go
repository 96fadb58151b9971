// Package cel compiles and evaluates the CEL of steps and of the cel transform.
package cel

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apiserver/pkg/cel/library"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	deepestExpression = 64
	longestPrecision  = 100
)

// Documents are what an expression can name beside `value`.
type Documents struct {
	Source, Target, Environment document.Value
	// Original is the target as it was sent, which only an assertion can name.
	Original document.Value
	// variables is an object with a member for each other name.
	variables document.Value
}

// Program is a compiled expression. It is safe for concurrent use.
type Program struct {
	text         string
	expression   *metered.Expression
	kinds        document.KindSet
	readsSource  bool
	readsTarget  bool
	uses, fields []Field
	isField      bool // the whole expression only names its one use
}

var language = sync.OnceValue(func() *metered.Language {
	env := metered.Must(cel.NewEnv(
		cel.Variable("source", cel.DynType), cel.Variable("target", cel.DynType), cel.Variable("environment", cel.DynType),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		cel.ParserExpressionSizeLimit(metered.LongestExpression), cel.ParserRecursionLimit(deepestExpression),
		ext.Strings(ext.StringsMaxPrecision(longestPrecision)), ext.Lists(), ext.Math(),
		library.Quantity(), library.URLs(), library.IP(), library.CIDR(), library.SemverLib(library.SemverVersion(1)),
		cel.Function("fromJSON", cel.Overload("fromJSON_string", []*cel.Type{cel.StringType}, cel.DynType)),
		cel.Function("fromYAML", cel.Overload("fromYAML_string", []*cel.Type{cel.StringType}, cel.DynType)),
		cel.Function("toJSON", cel.Overload("toJSON_dyn", []*cel.Type{cel.DynType}, cel.StringType)),
		cel.Function("toYAML", cel.Overload("toYAML_dyn", []*cel.Type{cel.DynType}, cel.StringType)),
	))
	return metered.NewLanguage(env, ownFunctions)
})

// scope gives the language with the variables of one place where an expression can stand.
type scope func() *metered.Language

var (
	conditionScope = scopeWith()
	transformScope = scopeWith(cel.Variable("value", cel.DynType))
	assertionScope = scopeWith(cel.Variable("original", cel.DynType))
)

func scopeWith(variables ...cel.EnvOption) scope {
	return sync.OnceValue(func() *metered.Language { return metered.Must(language().With(variables...)) })
}

// CompileCondition compiles a `when`.
func CompileCondition(budget *limit.Budget, text string) (*Program, error) {
	return compileCondition(budget, conditionScope, text)
}

// CompileAssertion compiles a condition that may name `original` too.
func CompileAssertion(budget *limit.Budget, text string) (*Program, error) {
	return compileCondition(budget, assertionScope, text)
}

// CompileValue compiles an expression that gives a value of any kind.
func CompileValue(budget *limit.Budget, text string) (*Program, error) {
	return compile(budget, conditionScope, text)
}

// CompileTransform compiles an expression that may name `value` too.
func CompileTransform(budget *limit.Budget, text string) (*Program, error) {
	return compile(budget, transformScope, text)
}

func compileCondition(budget *limit.Budget, in scope, text string) (*Program, error) {
	p, err := compile(budget, in, text)
	if err == nil && !p.kinds.Has(document.Bool) {
		return nil, fault.Invalid("", "the condition gives %s, not a boolean", p.kinds)
	}
	return p, err
}

var planning = metered.Options{After: []interpreter.PlannerOption{interpreter.CustomDecoratorV2(sortMapLiterals)}}

func compile(budget *limit.Budget, in scope, text string) (*Program, error) {
	l := in()
	tree, err := l.Parse(budget, text)
	if err != nil {
		return nil, explainIssues(err)
	}
	untypeMapKeys(tree.NativeRep())
	tree, err = l.Check(budget, tree)
	if err != nil {
		return nil, explainIssues(err)
	}
	expression, err := l.Plan(budget, tree, planning)
	if err != nil {
		return nil, err
	}
	uses := appendUses(nil, ast.NavigateAST(tree.NativeRep()))
	return &Program{
		text:        text,
		expression:  expression,
		kinds:       kindsOf(tree.OutputType()),
		readsSource: metered.Names(tree, "source"),
		readsTarget: metered.Names(tree, "target"),
		uses:        uses,
		fields:      firstFields(uses),
		isField:     len(uses) == 1 && onlyNamesField(tree.NativeRep().Expr()),
	}, nil
}

func explainIssues(err error) error {
	issues, found := errors.AsType[metered.IssuesError](err)
	if !found {
		return err
	}
	first := issues.Errors()[0]
	return fault.Invalid("", "invalid CEL at line %d, column %d: %.300s",
		max(first.Location.Line(), 1), max(first.Location.Column(), 0)+1, first.Message)
}

// untypeMapKeys wraps the keys of map literals in dyn(). Otherwise each `.map(a, {a: a})` of a chain
// doubles the size of the type that the checker works out.
func untypeMapKeys(tree *ast.AST) {
	factory := ast.NewExprFactory()
	nextID := ast.MaxID(tree)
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

// String returns the expression for a message: on one line, between backticks, and cut short if it is long.
func (p *Program) String() string {
	return fmt.Sprintf("`%.300s`", strings.Join(strings.Fields(p.text), " "))
}

// Kinds returns what the result may be.
func (p *Program) Kinds() document.KindSet { return p.kinds }

// ReadsSource reports whether the expression names the source.
func (p *Program) ReadsSource() bool { return p.readsSource }

// ReadsTarget reports whether the expression names the target.
func (p *Program) ReadsTarget() bool { return p.readsTarget }

// onlyNamesField is false for has(a.b), which the tree holds as a kind of a.b.
func onlyNamesField(expr ast.Expr) bool {
	_, isField := asField(expr)
	return isField && (expr.Kind() != ast.SelectKind || !expr.AsSelect().IsTestOnly())
}
