package environment

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Run asks for the EnvironmentConfigs, and once they have come lays them over the incoming environment, and that
// over the defaults.
func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	response := pipeline.NewResponse(request)
	if call.ClusterUnknown && (call.EnvironmentGiven || len(f.configs) > 0) {
		if !call.EnvironmentGiven {
			f.warnOfMissingConfigs(response)
		}
		return response, f.write(call.Budget, response, document.Value{})
	}

	for _, c := range f.configs {
		if err := c.Require(call.Budget, c.key, request, response); err != nil {
			return nil, err
		}
	}
	if len(request.Resources) == 0 && len(response.Requirements.Resources) > 0 {
		return response, nil
	}
	if !f.classic && (len(request.Resources) == 0 || len(f.configs) == 0) {
		f.warnOfIgnoredDefaults(response)
		return response, nil
	}
	selected, err := f.mergeConfigs(call.Budget, request, response)
	if err != nil {
		return nil, err
	}
	return response, f.write(call.Budget, response, selected)
}

func (f *function) write(budget *limit.Budget, response *pipeline.Response, selected document.Value) error {
	incoming := response.Context.Get(pipeline.EnvironmentKey)
	if incoming.Kind() != document.Object {
		incoming = document.NewObject()
	}
	if err := budget.Work(f.defaults.Size() + incoming.Size() + selected.Size()); err != nil {
		return err
	}
	environment := pipeline.WithDefaults(pipeline.Merge(incoming, selected), f.defaults)
	response.Context = pipeline.WithEnvironment(response.Context, environment)
	return nil
}

// mergeConfigs merges in the order of the entries. The real function does so for each toFieldPath, but takes
// the paths in random order, so it has no one result where they set the same field.
func (f *function) mergeConfigs(budget *limit.Budget, request *pipeline.Request, response *pipeline.Response) (document.Value, error) {
	merged := document.NewObject()
	byPath := map[string]document.Value{}
	for _, c := range f.configs {
		found, asked := request.Resources[c.key]
		if !asked {
			continue
		}
		data, err := c.dataOf(budget, found)
		if err != nil {
			return merged, err
		}
		if err := budget.Work(merged.Size() + data.Size()); err != nil {
			return merged, err
		}
		path := ""
		if c.to != nil {
			path = c.to.String()
		}
		if overridesOthers(data, merged, byPath[path]) {
			response.Warn(fault.FunctionDefect, c.Pointer,
				"this entry sets a field that one with another toFieldPath sets too, and function-environment-configs merges those in random order")
		}
		byPath[path] = pipeline.Merge(byPath[path], data)
		merged = pipeline.Merge(merged, data)
		if err := budget.WaitForRoom(merged.Size()); err != nil {
			return merged, err
		}
	}
	return merged, nil
}

// overridesOthers reports whether data changes a value in merged that did not come from own.
func overridesOthers(data, merged, own document.Value) bool {
	if data.Kind() != document.Object || merged.Kind() != document.Object {
		return merged.Exists() && !document.Equal(merged, own) && !document.Equal(merged, data)
	}
	for key, value := range data.Members() {
		if overridesOthers(value, merged.Get(key), own.Get(key)) {
			return true
		}
	}
	return false
}

// dataOf returns what an entry adds to the environment.
func (c *config) dataOf(budget *limit.Budget, found []document.Value) (document.Value, error) {
	merged := document.NewObject()
	chosen, err := c.Choose(budget, found)
	if err != nil {
		return merged, err
	}
	for _, resource := range chosen {
		data, err := c.placed(budget, resource)
		if err != nil {
			return merged, err
		}
		if err := budget.Work(merged.Size() + data.Size()); err != nil {
			return merged, err
		}
		merged = pipeline.Merge(merged, data)
	}
	return merged, nil
}

// placed returns an environment that holds the data of one EnvironmentConfig.
func (c *config) placed(budget *limit.Budget, resource document.Value) (document.Value, error) {
	data := resource.Get("data")
	if c.to == nil {
		if data.Kind() == document.Null {
			return document.NewObject(), nil
		}
		if data.Kind() != document.Object {
			return data, c.Fail("the data of EnvironmentConfig %.80q is %s, not an object", object.Name(resource), data.Kind())
		}
		return data, nil
	}
	environment := document.NewDraft(document.NewObject())
	err := c.to.Places(budget, &environment, func(place fieldpath.Place) error {
		environment.Set(place.Path, data.Or(document.NewNull()))
		return budget.CheckNesting(environment.Peek().Depth())
	})
	if err != nil && !fault.EndsRequest(err) {
		err = c.Fail("cannot write to toFieldPath: %s", fault.From(err).Faults[0].Message)
	}
	return environment.Value(), err
}

// warnOfMissingConfigs names the entries that a cluster would not do without.
func (f *function) warnOfMissingConfigs(response *pipeline.Response) {
	for _, c := range f.configs {
		if c.IsOptional() {
			continue
		}
		wanted := "an EnvironmentConfig with these labels"
		if c.Reference != nil {
			wanted = fmt.Sprintf("the EnvironmentConfig %.80q", c.Reference.Name)
		}
		response.Warn(fault.NoMatch, c.Pointer,
			"the Composition needs %s, and neither required resources nor an environment were given", wanted)
	}
}

func (f *function) warnOfIgnoredDefaults(response *pipeline.Response) {
	if f.defaults.Len() > 0 {
		response.Warn(fault.FunctionDefect, f.pointer+"/defaultData",
			"function-environment-configs ignores defaultData when it asks for no EnvironmentConfig; add an Optional reference")
	}
}
