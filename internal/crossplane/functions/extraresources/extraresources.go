// Package extraresources is function-extra-resources, which puts resources of the cluster into the context.
package extraresources

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/selection"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-extra-resources",
	Group:   "extra-resources.fn.crossplane.io",
	Compile: compile,
	Traits:  pipeline.Traits{ComposesNothing: true},
}

type input struct {
	pipeline.InputHeader
	Spec struct {
		Context struct {
			Key *string `json:"key"`
		} `json:"context"`
		ExtraResources []entrySettings  `json:"extraResources"`
		Policy         selection.Policy `json:"policy"`
	} `json:"spec"`
}

type entrySettings struct {
	APIVersion string               `json:"apiVersion"`
	Kind       string               `json:"kind"`
	Namespace  string               `json:"namespace"`
	Into       string               `json:"into"`
	Type       string               `json:"type"`
	Reference  *selection.Reference `json:"ref"`
	Selector   *selection.Selector  `json:"selector"`
}

type function struct {
	contextKey string
	entries    []entry
}

type entry struct {
	*selection.Entry
	into string
}

func compile(source pipeline.Source) (pipeline.Function, error) {
	var in input
	if err := bind.Strict(source.Input, &in); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	f := &function{contextKey: pipeline.ExtraResourcesKey}
	if key := in.Spec.Context.Key; key != nil {
		f.contextKey = *key
	}
	var faults fault.List
	for i, written := range in.Spec.ExtraResources {
		compiled, err := selection.Compile(source.Budget, selection.Settings{
			Pointer:   source.Pointer + "/spec/extraResources/" + strconv.Itoa(i),
			Of:        pipeline.Type{APIVersion: written.APIVersion, Kind: written.Kind},
			Namespace: written.Namespace,
			Type:      written.Type,
			Reference: written.Reference,
			Selector:  written.Selector,
			Policy:    in.Spec.Policy,
		})
		faults.Add(err)
		f.entries = append(f.entries, entry{Entry: compiled, into: written.Into})
	}
	return f, faults.Err()
}

// Run asks for the resources, and once they have come replaces its key of the context with them.
func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	response := pipeline.NewResponse(request)
	for _, e := range f.entries {
		if err := e.Require(call.Budget, e.into, request, response); err != nil {
			return nil, err
		}
	}
	if len(request.Resources) == 0 {
		return response, nil
	}

	lists := document.NewDraft(document.NewObject())
	for _, e := range f.entries {
		found, asked := request.Resources[e.into]
		if !asked {
			return nil, e.Fail("the selector for %.80q is left with no labels, which function-extra-resources takes for a failure when it fetches anything else", e.into)
		}
		chosen, err := e.Choose(call.Budget, found)
		if err != nil {
			return nil, err
		}
		if e.Reference == nil || len(chosen) > 0 {
			lists.Set(document.Keys(e.into), document.NewArray(chosen...))
		}
	}
	response.Context = request.Context.With(f.contextKey, lists.Value())
	return response, nil
}
