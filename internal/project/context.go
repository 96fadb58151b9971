package project

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Context is a pipeline's first context, with a document for each key.
type Context map[string]workspace.Document

// ReadContext reads the keys of a context from files and from texts. A text takes precedence.
func ReadContext(r *workspace.Reader, files, texts map[string]string) (Context, error) {
	context := Context{}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		value, err := r.One(files[key])
		if err != nil {
			return nil, err
		}
		context[key] = value
	}
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		value, err := r.ParseOne(workspace.NewFile("--context-values", texts[key]))
		if err != nil {
			return nil, err
		}
		context[key] = value
	}
	return context, nil
}

// AddTo sets the keys in a request. The environment also stands for what environment-configs would select,
// if the request has no required resources.
func (c Context) AddTo(request *service.RenderRequest, origins workspace.Origins) {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if key == pipeline.EnvironmentKey {
			request.Environment = origins.Use("/environment", c[key])
		} else {
			request.Context = request.Context.With(key, origins.Use("/context"+document.Keys(key).Pointer(), c[key]))
		}
	}
}

// Warnings finds an EnvironmentConfig where only its data belongs.
func (c Context) Warnings() []workspace.Located {
	environment := c[pipeline.EnvironmentKey]
	if RoleOf(environment.Value) != EnvironmentConfig {
		return nil
	}
	warning := fault.Warning(fault.NearMiss, "", "this is a whole EnvironmentConfig, so its fields are under data, where no patch looks; "+
		"pass it with --required-resources, or give only its data as the context")
	return []workspace.Located{{Diagnostic: warning, Place: environment.Locate("/kind")}}
}
