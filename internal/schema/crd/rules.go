package crd

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/cel"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	kubecel "k8s.io/apiserver/pkg/cel"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

// ruleTree holds the compiled x-kubernetes-validations of a schema. It has only the branches that lead to one.
type ruleTree struct {
	rules      []rule
	properties map[string]*ruleTree
	additional *ruleTree
	items      *ruleTree
}

type rule struct {
	condition       *ruleExpression
	message         *ruleExpression // or nil
	text            string          // its message, or without one the rule itself
	optionalOldSelf bool
	fieldPath       document.Path
}

// ruleCompiler compiles the rules of one version. All of them share one set of types, since working those out
// takes time that grows with the schema.
type ruleCompiler struct {
	budget   *limit.Budget
	patterns *pattern.Set
	hasRules map[string]bool // by the pointer of each schema that has a rule at or below it
	roots    []*kubecel.DeclType
	sites    []ruleSite
}

// ruleSite is a schema that has rules.
type ruleSite struct {
	tree     *ruleTree
	pointer  string
	schema   *structural.Structural
	selfType *kubecel.DeclType // nil if CEL has none for the schema
}

// compileRules returns nil for a schema that has no rules.
func compileRules(budget *limit.Budget, s *structural.Structural, patterns *pattern.Set) (*ruleTree, error) {
	c := &ruleCompiler{budget: budget, patterns: patterns, hasRules: map[string]bool{}}
	if !c.findRules(nil, s) {
		return nil, nil
	}
	tree := c.collectSites(nil, s, nil)
	if err := budget.CheckTime(); err != nil {
		return nil, err
	}
	language, err := c.languageWithTypes()
	if err != nil {
		return nil, err
	}
	var faults fault.List
	for _, site := range c.sites {
		for i, written := range site.schema.XValidations {
			compiled, err := c.compileRule(language, site, written)
			faults.AddUnder(site.pointer+"/"+openapi.Validations+"/"+strconv.Itoa(i), err)
			if faults.Ended() {
				return nil, faults.Err()
			}
			site.tree.rules = append(site.tree.rules, compiled)
		}
	}
	return tree, faults.Err()
}

func (c *ruleCompiler) findRules(at document.Path, s *structural.Structural) bool {
	if s == nil {
		return false
	}
	found := len(s.XValidations) > 0
	for key, property := range s.Properties {
		found = c.findRules(propertyPath(at, key), &property) || found
	}
	found = c.findRules(openapi.Under(at, "additionalProperties"), additionalOf(s)) || found
	found = c.findRules(openapi.Under(at, "items"), s.Items) || found
	if found {
		c.hasRules[at.Pointer()] = true
	}
	return found
}

// collectSites takes the type that the parent's gives to s, if it gives one.
func (c *ruleCompiler) collectSites(at document.Path, s *structural.Structural, selfType *kubecel.DeclType) *ruleTree {
	pointer := at.Pointer()
	if !c.hasRules[pointer] || c.budget.CheckTime() != nil {
		return nil
	}
	if selfType == nil {
		selfType = c.declare(s, len(at) == 0 || s.XEmbeddedResource)
	}
	tree := &ruleTree{properties: map[string]*ruleTree{}}
	c.sites = append(c.sites, ruleSite{tree: tree, pointer: pointer, schema: s, selfType: selfType})
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if child := c.collectSites(propertyPath(at, key), new(s.Properties[key]), fieldType(selfType, key)); child != nil {
			tree.properties[key] = child
		}
	}
	var elementType *kubecel.DeclType
	if selfType != nil {
		elementType = selfType.ElemType
	}
	tree.additional = c.collectSites(openapi.Under(at, "additionalProperties"), additionalOf(s), elementType)
	tree.items = c.collectSites(openapi.Under(at, "items"), s.Items, elementType)
	return tree
}

func (c *ruleCompiler) declare(s *structural.Structural, isResource bool) *kubecel.DeclType {
	declared := model.SchemaDeclType(s, isResource)
	if declared == nil {
		return nil
	}
	declared = declared.MaybeAssignTypeName("selfType" + strconv.Itoa(len(c.roots)))
	c.roots = append(c.roots, declared)
	return declared
}

func (c *ruleCompiler) languageWithTypes() (*metered.Language, error) {
	provider := kubecel.NewDeclTypeProvider(c.roots...)
	provider.SetRecognizeKeywordAsFieldName(true)
	options, err := provider.EnvOptions(ruleLanguage().Env.CELTypeProvider())
	if err != nil {
		return nil, fault.Invalid("", "the rules cannot be compiled: %.300v", err)
	}
	return ruleLanguage().With(options...)
}

func (c *ruleCompiler) compileRule(language *metered.Language, site ruleSite, written apiextensionsv1.ValidationRule) (rule, error) {
	compiled := rule{
		text:            strings.TrimSpace(cmp.Or(written.Message, written.Rule)),
		optionalOldSelf: written.OptionalOldSelf != nil && *written.OptionalOldSelf,
		fieldPath:       parseFieldPath(site.schema, written.FieldPath),
	}
	if site.selfType == nil {
		return compiled, fault.Invalid("", "the rule cannot be compiled here: CEL has no type for this schema")
	}
	if strings.TrimSpace(written.Rule) == "" {
		return compiled, fault.Invalid("/rule", "rule is required")
	}
	self := site.selfType.CelType()
	oldSelf := self
	if compiled.optionalOldSelf {
		oldSelf = cel.OptionalType(self)
	}
	language, err := language.With(cel.Variable("self", self), cel.Variable("oldSelf", oldSelf))
	if err != nil {
		return compiled, fault.Invalid("", "the rule cannot be compiled here: %.300v", err)
	}
	compiled.condition, err = conditionRole.compile(c.budget, language, c.patterns, written.Rule)
	if err == nil && written.MessageExpression != "" {
		compiled.message, err = messageRole.compile(c.budget, language, c.patterns, written.MessageExpression)
	}
	return compiled, err
}
