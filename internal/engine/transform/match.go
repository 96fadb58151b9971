package transform

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// match returns the result of the first pattern that fits its input.
type match struct {
	Patterns      []matchPattern `json:"patterns" validate:"dive"`
	FallbackValue document.Value `json:"fallbackValue"`
	FallbackTo    string         `json:"fallbackTo"`
}

type matchPattern struct {
	Type     string         `json:"type"`
	Literal  *string        `json:"literal" validate:"required_unless=Type regexp"`
	Regexp   *string        `json:"regexp"  validate:"required_if=Type regexp"`
	Result   document.Value `json:"result"`
	compiled *pattern.Pattern
}

func compileMatch(budget *limit.Budget, settings document.Value) (Function, error) {
	m := new(match)
	err := bind.Struct(settings, m)
	if err != nil {
		return nil, err
	}
	var faults fault.List
	for i := range m.Patterns {
		p := &m.Patterns[i]
		p.Result = p.Result.Or(document.NewNull())
		if p.Type == "regexp" {
			p.compiled, err = pattern.Compile(budget, *p.Regexp)
			faults.AddUnder("/patterns/"+strconv.Itoa(i)+"/regexp", err)
		}
	}
	m.FallbackValue = m.FallbackValue.Or(document.NewNull())
	return m, faults.Err()
}

func (m *match) Apply(env Env, input document.Value) (document.Value, error) {
	if input.Kind() != document.String {
		return document.Value{}, wrongKind("a string", input)
	}
	for i := range m.Patterns {
		if fits, err := m.Patterns[i].fits(env.Budget, input.Str()); fits || err != nil {
			return m.Patterns[i].Result, err
		}
	}
	if m.FallbackTo != "Input" {
		return m.FallbackValue, nil
	}
	if m.FallbackValue.IsSet() {
		return document.Value{}, fault.Failed("no pattern matches, and fallbackValue and fallbackTo: Input contradict each other")
	}
	return input, nil
}

func (p *matchPattern) fits(budget *limit.Budget, input string) (bool, error) {
	if p.compiled == nil {
		return *p.Literal == input, budget.CheckDeadline()
	}
	groups, err := p.compiled.Find(budget, input)
	return groups != nil, err
}

func (m *match) Yields(input document.Kind) document.KindSet {
	kinds := []document.Kind{m.FallbackValue.Kind()}
	if m.FallbackTo == "Input" {
		kinds[0] = document.String
	}
	for _, p := range m.Patterns {
		kinds = append(kinds, p.Result.Kind())
	}
	return yieldsIf(input == document.String, kinds...)
}
