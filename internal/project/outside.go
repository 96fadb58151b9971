package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// NotBuiltIn returns the Functions that the project's Compositions call, and that are not built in.
func (p *Project) NotBuiltIn() []document.Value {
	var outside []document.Value
	for _, composition := range p.Compositions {
		functions := workspace.Values(p.FunctionsNear(composition.File.Location))
		outside = append(outside, NotBuiltIn(functions, composition)...)
	}
	return outside
}

// NotBuiltIn returns those of some Functions that some Compositions call, and that are not built in.
func NotBuiltIn(functions []document.Value, compositions ...workspace.Document) []document.Value {
	var outside []document.Value
	for _, composition := range compositions {
		for _, step := range composition.Dig("spec", "pipeline").Items() {
			isCalled := func(function document.Value) bool {
				return object.Name(function) == step.Dig("functionRef", "name").Str()
			}
			if i := slices.IndexFunc(functions, isCalled); i >= 0 && !service.IsBuiltIn(step, functions) {
				outside = append(outside, functions[i])
			}
		}
	}
	return outside
}
