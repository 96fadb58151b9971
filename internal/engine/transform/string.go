package transform

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

type stringSettings struct {
	Type    string           `json:"type"`
	Format  *string          `json:"fmt"     validate:"required_if=Type Format"`
	Convert string           `json:"convert" validate:"required_if=Type Convert"`
	Trim    *string          `json:"trim"    validate:"required_if=Type TrimPrefix,required_if=Type TrimSuffix"`
	Regexp  *regexpSettings  `json:"regexp"  validate:"required_if=Type Regexp"`
	Join    *joinSettings    `json:"join"    validate:"required_if=Type Join"`
	Replace *replaceSettings `json:"replace" validate:"required_if=Type Replace"`
}

type regexpSettings struct {
	Match string `json:"match"`
	Group int    `json:"group"`
}

type joinSettings struct {
	Separator string `json:"separator"`
}

type replaceSettings struct {
	Search  string `json:"search"`
	Replace string `json:"replace"`
}

func compileString(budget *limit.Budget, settings document.Value) (Function, error) {
	s := stringSettings{Type: "Format"}
	if err := bind.Struct(settings, &s); err != nil {
		return nil, err
	}
	switch s.Type {
	case "Format":
		format, err := CompileFormat(*s.Format, 1)
		return format, fault.Under("/fmt", err)
	case "Convert":
		return stringConversions[s.Convert], nil
	case "TrimPrefix":
		return trimming(strings.TrimPrefix, *s.Trim), nil
	case "TrimSuffix":
		return trimming(strings.TrimSuffix, *s.Trim), nil
	case "Regexp":
		return compileExtraction(budget, *s.Regexp)
	case "Join":
		return s.Join, nil
	case "Replace":
		return onText(s.Replace.apply), nil
	default:
		return nil, fault.Invalid("/type", "unknown string transform type %.80q", s.Type)
	}
}

// stringFunction makes a string of any value.
type stringFunction func(*limit.Budget, document.Value) (string, error)

func (f stringFunction) Apply(env Env, input document.Value) (document.Value, error) {
	output, err := f(env.Budget, input)
	return document.NewString(output), err
}

func (stringFunction) Yields(document.Kind) document.KindSet {
	return document.KindsOf(document.String)
}

// onText is a function that takes its input as text.
type onText func(*limit.Budget, string) (string, error)

func (f onText) Apply(env Env, input document.Value) (document.Value, error) {
	text, err := asText(env.Budget, input)
	if err == nil {
		text, err = f(env.Budget, text)
	}
	return document.NewString(text), err
}

func (onText) Yields(document.Kind) document.KindSet { return document.KindsOf(document.String) }

func trimming(trim func(text, affix string) string, affix string) Function {
	return onText(func(_ *limit.Budget, text string) (string, error) { return trim(text, affix), nil })
}

func (r *replaceSettings) apply(budget *limit.Budget, text string) (string, error) {
	growth := strings.Count(text, r.Search) * (len(r.Replace) - len(r.Search))
	if err := budget.WaitForRoom(len(text) + growth); err != nil {
		return "", err
	}
	return strings.ReplaceAll(text, r.Search, r.Replace), nil
}

func compileExtraction(budget *limit.Budget, settings regexpSettings) (Function, error) {
	compiled, err := pattern.Compile(budget, settings.Match)
	if err != nil {
		return nil, fault.Under("/regexp/match", err)
	}
	return onText(func(budget *limit.Budget, text string) (string, error) {
		groups, err := compiled.Find(budget, text)
		switch {
		case err != nil:
			return "", err
		case groups == nil:
			return "", fault.Failed("the regexp %.200q does not match the input", settings.Match).WithDetail(quote(text))
		case settings.Group < 0 || settings.Group >= len(groups):
			return "", fault.Failed("the regexp %.200q has no group %d", settings.Match, settings.Group)
		default:
			return groups[settings.Group], nil
		}
	}), nil
}

func (j *joinSettings) Apply(env Env, input document.Value) (v document.Value, err error) {
	if input.Kind() != document.Array {
		return v, wrongKind("an array", input)
	}
	texts := make([]string, input.Len())
	size := len(j.Separator) * (input.Len() - 1)
	for i, item := range input.Items() {
		if texts[i], err = asText(env.Budget, item); err != nil {
			return v, err
		}
		size += len(texts[i])
		if err := env.Budget.WaitForRoom(size); err != nil {
			return v, err
		}
	}
	return document.NewString(strings.Join(texts, j.Separator)), nil
}

func (*joinSettings) Yields(input document.Kind) document.KindSet {
	return yieldsIf(input == document.Array, document.String)
}

// Separator returns the separator of a string transform of type Join, and "" for any other.
func (t Transform) Separator() string {
	if join, isJoin := t.Function.(*joinSettings); isJoin {
		return join.Separator
	}
	return ""
}

// Format returns the format of a string transform of type Format, and nil for any other.
func (t Transform) Format() *Format {
	f, _ := t.Function.(*Format)
	return f
}
