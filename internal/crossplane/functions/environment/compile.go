// Package environment is function-environment-configs, which merges EnvironmentConfigs into the environment.
package environment

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/selection"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-environment-configs",
	Group:   "environmentconfigs.fn.crossplane.io",
	Compile: compile,
	Traits:  pipeline.Traits{ComposesNothing: true},
}

var configType = pipeline.Type{APIVersion: "apiextensions.crossplane.io/v1beta1", Kind: "EnvironmentConfig"}

type input struct {
	pipeline.InputHeader
	Spec settings `json:"spec"`
}

type settings struct {
	DefaultData document.Value   `json:"defaultData"`
	Configs     []configSettings `json:"environmentConfigs"`
	Policy      selection.Policy `json:"policy"`
}

type configSettings struct {
	Type      string               `json:"type"`
	Reference *selection.Reference `json:"ref"`
	Selector  *struct {
		selection.Selector
		Mode string `json:"mode"`
	} `json:"selector"`
	ToFieldPath string `json:"toFieldPath"`
}

type function struct {
	pointer  string // of the settings
	defaults document.Value
	configs  []config
	classic  bool
}

type config struct {
	*selection.Entry
	key string          // of its requirement
	to  *fieldpath.Path // nil for the root of the environment
}

func compile(source pipeline.Source) (pipeline.Function, error) {
	var in input
	if err := bind.Strict(source.Input, &in); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	return compileSettings(source.Budget, in.Spec, source.Pointer+"/spec")
}

// CompileClassic compiles the spec.environment of a classic Composition, which is the source's input.
func CompileClassic(source pipeline.Source) (pipeline.Function, error) {
	var written settings
	if err := bind.Struct(source.Input, &written); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	f, err := compileSettings(source.Budget, written, source.Pointer)
	f.classic = true
	return f, err
}

func compileSettings(budget *limit.Budget, written settings, pointer string) (*function, error) {
	f := &function{pointer: pointer}
	var faults fault.List
	if written.DefaultData.Kind() == document.Object {
		f.defaults = written.DefaultData
	} else if written.DefaultData.IsSet() {
		faults.Add(fault.Invalid(pointer+"/defaultData", "defaultData must be an object, not %s", written.DefaultData.Kind()))
	}
	for i, item := range written.Configs {
		compiled, err := compileConfig(budget, item, written.Policy, pointer+"/environmentConfigs/"+strconv.Itoa(i))
		faults.Add(err)
		compiled.key = "environment-config-" + strconv.Itoa(i)
		f.configs = append(f.configs, compiled)
	}
	return f, faults.Err()
}

func compileConfig(budget *limit.Budget, written configSettings, policy selection.Policy, pointer string) (config, error) {
	var compiled config
	var faults fault.List
	entry := selection.Settings{Pointer: pointer, Of: configType, Type: written.Type, Reference: written.Reference, Policy: policy}
	if selector := written.Selector; selector != nil {
		entry.Selector = &selector.Selector
		entry.Single = selector.Mode != "Multiple"
		if entry.Single && selector.Mode != "" && selector.Mode != "Single" {
			faults.Add(fault.Invalid(pointer+"/selector/mode", "mode must be Single or Multiple"))
		}
	}
	var err error
	compiled.Entry, err = selection.Compile(budget, entry)
	faults.Add(err)
	if written.ToFieldPath != "" {
		to, err := fieldpath.Parse(written.ToFieldPath, budget.Limits)
		faults.AddUnder(pointer+"/toFieldPath", err)
		compiled.to = &to
	}
	return compiled, faults.Err()
}
