package crd

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

const (
	// CEL's parser and checker cannot be interrupted, and take more than linear time.
	longestRule = 10_000
	// Each .map(a, {a: a}) of a chain doubles the size of the type that the checker works out.
	mostComputedKeys = 8

	bytesPerRule = 32 << 10
)

// ruleVetter compiles the x-kubernetes-validations of a schema to find those that can never work.
type ruleVetter struct {
	budget *limit.Budget
	rules  int
	faults fault.List
}

func (r *ruleVetter) vet(at document.Path, s *structural.Structural) {
	if s == nil {
		return
	}
	for i, rule := range s.XValidations {
		if err := r.compile(*s, rule, len(at) == 0); err != nil {
			r.faults.AddUnder(append(openapi.Under(at, openapi.Validations), document.Index(i)).Pointer(), err)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		r.vet(openapi.Under(openapi.Under(at, "properties"), key), new(s.Properties[key]))
	}
	if s.AdditionalProperties != nil {
		r.vet(openapi.Under(at, "additionalProperties"), s.AdditionalProperties.Structural)
	}
	r.vet(openapi.Under(at, "items"), s.Items)
}

// compile takes one rule at a time, so that the clock can be read between them.
func (r *ruleVetter) compile(s structural.Structural, rule apiextensionsv1.ValidationRule, isRoot bool) error {
	r.rules++
	if err := cmp.Or(r.budget.CheckTime(), r.budget.Grow(bytesPerRule, 0)); err != nil {
		return err
	}
	if err := cmp.Or(checkExpression("/rule", rule.Rule), checkExpression("/messageExpression", rule.MessageExpression)); err != nil {
		return err
	}
	s.XValidations = apiextensionsv1.ValidationRules{rule}
	results, err := cel.Compile(&s, model.SchemaDeclType(&s, isRoot || s.XEmbeddedResource), celconfig.PerCallLimit,
		environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), cel.StoredExpressionsEnvLoader())
	switch {
	case err != nil:
		return fault.Invalid("", "the rule cannot be compiled here: %.300v", err)
	case strings.TrimSpace(rule.Rule) == "":
		return fault.Invalid("/rule", "rule is required")
	case results[0].Error != nil:
		return fault.Invalid("/rule", "%.300s", firstLine(results[0].Error.Detail))
	case results[0].MessageExpressionError != nil:
		return fault.Invalid("/messageExpression", "%.300s", firstLine(results[0].MessageExpressionError.Detail))
	default:
		return nil
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

var syntaxOnly = sync.OnceValues(func() (*celgo.Env, error) { return celgo.NewCustomEnv(celgo.OptionalTypes()) })

func checkExpression(pointer, text string) error {
	if len(text) > longestRule {
		return fault.Invalid(pointer, "the expression is longer than %d bytes", longestRule)
	}
	if strings.Count(text, "{") <= mostComputedKeys {
		return nil
	}
	env, err := syntaxOnly()
	if err != nil {
		return err
	}
	tree, issues := env.Parse(text)
	if issues.Err() != nil {
		return fault.Invalid(pointer, "%.300s", firstLine(issues.String()))
	}
	if len(ast.MatchDescendants(ast.NavigateAST(tree.NativeRep()), hasComputedKey)) > mostComputedKeys {
		return fault.Invalid(pointer, "the expression builds more than %d maps with computed keys", mostComputedKeys)
	}
	return nil
}

func hasComputedKey(e ast.NavigableExpr) bool {
	return e.Kind() == ast.MapKind && slices.ContainsFunc(e.AsMap().Entries(), func(entry ast.EntryExpr) bool {
		return entry.AsMapEntry().Key().Kind() != ast.LiteralKind
	})
}

// rules runs the x-kubernetes-validations of one version with the API server's own validator.
type rules struct {
	validator *cel.Validator
	written   map[string]bool // the messages that come from the schema alone, and so quote no document
}

func newRules(schema document.Value) (*rules, error) {
	s, err := toStructural(schema)
	if err != nil {
		return nil, err
	}
	r := &rules{validator: cel.NewValidator(s, true, celconfig.PerCallLimit), written: map[string]bool{}}
	r.noteMessages(schema)
	return r, nil
}

func (r *rules) noteMessages(schema document.Value) {
	for _, rule := range schema.Get(openapi.Validations).Items() {
		r.written[strings.TrimSpace(rule.Get("message").Str())] = true
		r.written["failed rule: "+strings.TrimSpace(rule.Get("rule").Str())] = true
	}
	for _, child := range schema.Members() {
		r.noteMessages(child)
	}
}

func (r *rules) run(budget *limit.Budget, doc document.Value) ([]report.Violation, error) {
	if r.validator == nil {
		return nil, nil
	}
	ctx, cancel := budget.Context()
	defer cancel()
	allowed := budget.CELCostLeft()
	errs, left := r.validator.Validate(ctx, nil, nil, document.ToAny(doc), nil, int64(allowed))
	if left < 0 {
		return nil, cmp.Or(budget.CheckTime(), error(limit.Exceeded("max-cel-cost",
			"x-kubernetes-validations cost more than the limit of %d, or one rule more than Kubernetes' own of %d", budget.CELCost, celconfig.PerCallLimit)))
	}
	errs = firstErrors(errs)
	violations := make([]report.Violation, len(errs))
	for i, err := range errs {
		violations[i] = r.violation(doc, err)
	}
	return violations, cmp.Or(budget.CheckTime(), budget.SpendCEL(allowed-int(left)))
}

func (r *rules) violation(doc document.Value, err *field.Error) report.Violation {
	v := report.Violation{Path: locate(doc, err.Field), Message: "breaks a rule of " + openapi.Validations}
	switch {
	case err.Detail == "":
	case r.written[err.Detail]:
		v.Message = "breaks a rule: " + strings.TrimPrefix(err.Detail, "failed rule: ")
	default:
		v.Detail = err.Detail
	}
	return v
}
