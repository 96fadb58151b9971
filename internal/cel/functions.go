package cel

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/pattern"
)

// ownFunction is a function that needs the request's budget, and so cannot be an ordinary binding.
type ownFunction func(*evaluation, []ref.Val) (document.Value, error)

var ownFunctions = map[string]ownFunction{
	"fromJSON": fromJSON,
	"fromYAML": fromYAML,
	"toJSON":   toJSON,
	"toYAML":   toYAML,
	"matches":  matches,
}

func (e *evaluation) callOwn(function ownFunction, args []ref.Val) ref.Val {
	result, err := function(e, args)
	if err == nil {
		e.stopOn(e.budget.SpendCEL(result.Count() + result.Size()/bytesPerUnit))
		return toCEL(result)
	}
	if fault.EndsRequest(err) {
		e.stopOn(err)
	}
	return types.WrapErr(err)
}

func requireStrings(args []ref.Val) error {
	for _, arg := range args {
		if arg.Type() != types.StringType {
			return fault.Failed("expected a string, not %s", arg.Type().TypeName())
		}
	}
	return nil
}

func fromJSON(e *evaluation, args []ref.Val) (document.Value, error) {
	if err := requireStrings(args); err != nil {
		return document.Value{}, err
	}
	return document.Reader{Limits: e.budget.Limits}.LenientJSON(text(args[0]))
}

func fromYAML(e *evaluation, args []ref.Val) (document.Value, error) {
	if err := requireStrings(args); err != nil {
		return document.Value{}, err
	}
	documents, _, err := document.Reader{Limits: e.budget.Limits}.All(text(args[0]), document.YAML)
	if len(documents) > 1 {
		return document.Value{}, fault.Failed("the text holds %d YAML documents, not one", len(documents))
	}
	return append(documents, document.NewNull())[0], err
}

func toJSON(e *evaluation, args []ref.Val) (document.Value, error) {
	v, err := e.export(args[0])
	if err != nil {
		return v, err
	}
	return document.NewString(v.String()), nil
}

func toYAML(e *evaluation, args []ref.Val) (document.Value, error) {
	v, err := e.export(args[0])
	if err != nil {
		return v, err
	}
	yaml, _ := document.AppendYAML(nil, v, int(e.budget.DocumentBytes))
	return document.NewString(string(yaml)), e.budget.CheckSize(len(yaml))
}

func matches(e *evaluation, args []ref.Val) (document.Value, error) {
	if err := requireStrings(args); err != nil {
		return document.Value{}, err
	}
	scratch := e.budget.Fork() // the compiled pattern is dropped at once, so its memory is not the request's to keep
	compiled, err := pattern.Compile(scratch, text(args[1]))
	if err != nil {
		return document.Value{}, err
	}
	groups, err := compiled.Find(e.budget, text(args[0]))
	return document.NewBool(groups != nil), err
}
