package pipeline_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// named is a function that can be told from the others.
type named struct {
	pipeline.Function
	name string
}

func compilerOf(name string) pipeline.Compiler {
	return func(pipeline.Source) (pipeline.Function, error) { return named{name: name}, nil }
}

func TestHowAFunctionIsKnown(t *testing.T) {
	registry := pipeline.Registry{
		Builtins: []pipeline.Builtin{
			{Name: "function-paint", Group: "paint.example.org", Compile: compilerOf("paint")},
			{Name: "function-sand", Group: "sand.example.org", Compile: compilerOf("sand")},
			{Name: "function-oil", Group: "oil.example.org", Compile: compilerOf("oil")},
		},
		Outside: map[string]pipeline.Compiler{"function-oil": compilerOf("outside oil"), "function-kcl": compilerOf("outside kcl")},
	}
	packages := pipeline.PackageNames(documenttest.Parse(t, `
- {metadata: {name: first}, spec: {package: "registry.example.org:5000/team/function-paint:v1.2"}}
- {metadata: {name: second}, spec: {package: "team/function-kcl@sha256:00ff"}}
- {metadata: {name: fork}, spec: {package: team/brush}}
`).Items())
	for _, c := range []struct{ name, input, want string }{
		{"first", `{apiVersion: sand.example.org/v1}`, "paint"},
		{"fork", `{apiVersion: paint.example.org/v1}`, "paint"},
		{"function-paint", `{apiVersion: sand.example.org/v1}`, "sand"},
		{"contrib-function-paint-v2", `{apiVersion: other.example.org/v1}`, "paint"},
		{"my-paint", `null`, "paint"},
		{"second", `null`, "outside kcl"},
		{"anything", `{apiVersion: oil.example.org/v1}`, "outside oil"},
		{"not-paint-at-all", `null`, ""},
	} {
		list := documenttest.Parse(t, `[{step: s, functionRef: {name: `+c.name+`}, input: `+c.input+`}]`)
		steps, err := registry.Compile(newBudget(t), list, "", packages, &pipeline.Totals{})
		if function, _ := steps[0].Function.(named); function.name != c.want {
			t.Errorf("%s with %s is %q, want %q", c.name, c.input, function.name, c.want)
		}
		if c.want == "" && (fault.From(err).Code != fault.UnsupportedFunction || !strings.Contains(err.Error(), "--function "+c.name+"=")) {
			t.Errorf("%s gives %v, want a refusal that names the flag", c.name, err)
		}
	}
}
