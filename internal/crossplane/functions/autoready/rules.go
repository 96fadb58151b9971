package autoready

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var ruleLanguage = cel.NewPlainLanguage("object")

// rule is a health check in CEL. One that does not compile is no fault of the input: it only never decides.
type rule struct {
	pointer string
	program *cel.Program
	invalid error
}

func compileRules(budget *limit.Budget, texts document.Value, pointer string) (map[string]*rule, error) {
	if texts.IsSet() && texts.Kind() != document.Object {
		return nil, fault.Invalid(pointer, "must be an object, not %s", texts.Kind())
	}
	rules := make(map[string]*rule, texts.Len())
	for key, text := range texts.Members() {
		rulePointer := pointer + document.Keys(key).Pointer()
		if text.Kind() != document.String {
			return nil, fault.Invalid(rulePointer, "a health check must be a string, not %s", text.Kind())
		}
		rules[key] = compileRule(budget, text.Str(), rulePointer)
		if fault.EndsRequest(rules[key].invalid) {
			return nil, fault.Under(rulePointer, rules[key].invalid)
		}
	}
	return rules, nil
}

func compileRule(budget *limit.Budget, text, pointer string) *rule {
	program, err := ruleLanguage.Compile(budget, text)
	if err == nil && program.Kinds() != document.KindsOf(document.Bool) {
		err = fault.Invalid("", "a health check must be known to give a boolean; compare the field with true")
	}
	return &rule{pointer: pointer, program: program, invalid: err}
}

// ruleSet is the rules of one call: those of the input, over those in the context.
type ruleSet struct {
	budget      *limit.Budget
	own         map[string]*rule
	fromContext document.Value
	compiled    map[string]*rule // of fromContext, as they are needed
	pointer     string           // of the path into the context
}

func (f *function) rulesFor(budget *limit.Budget, context document.Value) (*ruleSet, error) {
	set := &ruleSet{budget: budget, own: f.rules}
	if f.rulesFrom == nil {
		return set, nil
	}
	set.pointer = f.pointer + "/celHealthCheckCustomizationFrom"
	set.compiled = map[string]*rule{}
	if keys := splitKeys(*f.rulesFrom); len(keys) > 0 {
		set.fromContext = context.Dig(keys...)
	}
	if set.fromContext.Kind() != document.Object && len(f.rules) > 0 {
		return nil, pipeline.FatalAbout(set.pointer,
			"the context has no object at %.200s, and function-auto-ready panics on that when it has health checks of its own too", *f.rulesFrom)
	}
	return set, nil
}

// splitKeys reads a path in which dots part the keys, and brackets hold a key that has dots.
func splitKeys(path string) []string {
	var keys []string
	for path != "" {
		plain, rest, _ := strings.Cut(path, "[")
		keys = append(keys, strings.FieldsFunc(plain, func(c rune) bool { return c == '.' || c == ']' })...)
		bracketed, rest, _ := strings.Cut(rest, "]")
		if bracketed != "" {
			keys = append(keys, bracketed)
		}
		path = rest
	}
	return keys
}

func (s *ruleSet) find(observed document.Value) *rule {
	if len(s.own) == 0 && s.fromContext.Len() == 0 {
		return nil
	}
	apiVersion, kind := object.TypeOf(observed)
	group := object.Group(apiVersion)
	key := group + "_" + strings.TrimPrefix(apiVersion, group+"/") + "_" + kind
	if own := s.own[key]; own != nil {
		return own
	}
	if text := s.fromContext.Get(key); s.compiled[key] == nil && text.Kind() == document.String {
		s.compiled[key] = compileRule(s.budget, text.Str(), s.pointer)
	}
	return s.compiled[key]
}

// readinessOf runs the rule for a resource's kind, if there is one.
func (s *ruleSet) readinessOf(observed document.Value) (pipeline.Readiness, error) {
	check := s.find(observed)
	if check == nil {
		return pipeline.ReadyUnspecified, nil
	}
	if check.invalid != nil {
		return pipeline.ReadyUnspecified, fault.Under(check.pointer, check.invalid)
	}
	healthy, err := check.program.HoldsFor(s.budget, document.NewObject(document.Field("object", cel.WithDoubles(observed))))
	switch {
	case err != nil:
		return pipeline.ReadyUnspecified, fault.Under(check.pointer, err)
	case healthy:
		return pipeline.ReadyTrue, nil
	default:
		return pipeline.ReadyFalse, nil
	}
}
