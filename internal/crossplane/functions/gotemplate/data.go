package gotemplate

import (
	"maps"
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// templateData is the request in protobuf's JSON form, in which an empty map or list is left out.
// It shares the request's documents.
func templateData(budget *limit.Budget, request *pipeline.Request, input document.Value) (document.Value, error) {
	const workPerResource = 512
	if err := budget.Work((request.Observed.Len() + request.Desired.Len()) * workPerResource); err != nil {
		return document.Value{}, err
	}
	required := objectOf(request.Resources, itemsData)
	return document.NewObject(
		document.Field("meta", metaData()),
		document.Field("observed", stateData(request.Observed)),
		document.Field("desired", stateData(request.Desired)),
		document.Field("input", input),
		document.Field("context", request.Context),
		document.Field("credentials", objectOf(request.Credentials, credentialData)),
		document.Field("requiredResources", required),
		document.Field("extraResources", objectOf(request.ExtraResources, itemsData).Or(required)),
		document.Field("requiredSchemas", objectOf(request.Schemas, schemaData)),
	), nil
}

var metaData = sync.OnceValue(func() document.Value {
	var capabilities []document.Value
	for _, name := range []string{"CAPABILITIES", "REQUIRED_RESOURCES", "CREDENTIALS", "CONDITIONS", "REQUIRED_SCHEMAS"} {
		capabilities = append(capabilities, document.NewString("CAPABILITY_"+name))
	}
	return wrap("capabilities", document.NewArray(capabilities...)).Freeze()
})

func stateData(state *pipeline.State) document.Value {
	resources := make([]document.Member, 0, state.Len())
	for resource := range state.All() {
		resources = append(resources, document.Field(resource.Name, resourceData(resource)))
	}
	return document.NewObject(
		document.Field("composite", unlessEmpty(resourceData(state.Composite))),
		document.Field("resources", unlessEmpty(document.NewObject(resources...))),
	)
}

var readinessNames = [...]string{pipeline.ReadyTrue: "READY_TRUE", pipeline.ReadyFalse: "READY_FALSE"}

func resourceData(resource pipeline.Resource) document.Value {
	if !resource.ConnectionDetails.Exists() && resource.Ready == pipeline.ReadyUnspecified {
		return wrap("resource", resource.Object)
	}
	return document.NewObject(
		document.Field("resource", resource.Object),
		document.Field("connectionDetails", unlessEmpty(resource.ConnectionDetails)),
		document.TextField("ready", readinessNames[resource.Ready]),
	)
}

func itemsData(objects []document.Value) document.Value {
	items := make([]document.Value, len(objects))
	for i, object := range objects {
		items[i] = wrap("resource", object)
	}
	return wrap("items", unlessEmpty(document.NewArray(items...)))
}

func credentialData(data document.Value) document.Value {
	return wrap("credentialData", wrap("data", unlessEmpty(data)))
}

func schemaData(schema document.Value) document.Value { return wrap("openapiV3", schema) }

// objectOf converts the values of a map. It is Absent for an empty one.
func objectOf[T any](values map[string]T, convert func(T) document.Value) document.Value {
	if len(values) == 0 {
		return document.Value{}
	}
	var members []document.Member
	for _, key := range slices.Sorted(maps.Keys(values)) {
		members = append(members, document.Field(key, convert(values[key])))
	}
	return document.NewObject(members...)
}

func wrap(key string, value document.Value) document.Value {
	return document.NewObject(document.Field(key, value))
}

func unlessEmpty(container document.Value) document.Value {
	if container.Len() == 0 {
		return document.Value{}
	}
	return container
}

var roles = map[string]trace.Role{
	"observed":          trace.Observed,
	"desired":           trace.Desired,
	"context":           trace.Context,
	"requiredResources": trace.RequiredResources,
	"extraResources":    trace.RequiredResources,
	"credentials":       trace.Credentials,
}

// traceReads lists each field once.
func (r *rendering) traceReads(reads []runner.Read) []trace.Read {
	type field struct {
		role trace.Role
		path string
	}
	seen := make(map[field]bool, len(reads))
	listed := make([]trace.Read, 0, len(reads))
	for _, read := range reads {
		path := read.Path()
		role, known := roles[path[0].Key]
		key := field{role: role, path: path[1:].String()}
		if !known || key.path == "" || seen[key] {
			continue
		}
		seen[key] = true
		entry := trace.Read{Document: role, Path: key.path, Value: r.withheld.valueOf(read)}
		if !entry.Value.Exists() {
			entry.MissingAt = key.path
		}
		listed = append(listed, entry)
	}
	return listed
}
