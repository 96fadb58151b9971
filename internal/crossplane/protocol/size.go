package protocol

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// A value takes about this many bytes more in a Struct than in JSON.
const overheadPerValue = 8

// RequestSize is about how many bytes EncodeRequest builds.
func RequestSize(request *pipeline.Request, input document.Value) int {
	size := stateSize(request.Observed) + stateSize(request.Desired) + objectSize(input) + objectSize(request.Context)
	for _, required := range []map[string][]document.Value{request.Resources, request.ExtraResources} {
		for _, items := range required {
			for _, item := range items {
				size += objectSize(item)
			}
		}
	}
	for _, documents := range []map[string]document.Value{request.Schemas, request.Credentials} {
		for _, object := range documents {
			size += objectSize(object)
		}
	}
	return size
}

func stateSize(state *pipeline.State) int {
	size := resourceSize(state.Composite)
	for resource := range state.All() {
		size += resourceSize(resource)
	}
	return size
}

func resourceSize(resource pipeline.Resource) int {
	return len(resource.Name) + objectSize(resource.Object) + objectSize(resource.ConnectionDetails)
}

func objectSize(object document.Value) int {
	return object.Size() + object.Count()*overheadPerValue
}

// ResponseSize is about how many bytes EncodeResponse builds, beside those that come back from the request unchanged.
func ResponseSize(response *pipeline.Response) int {
	size := resourceSize(response.Composite) + objectSize(response.Context)
	for _, resource := range response.Changed {
		size += resourceSize(resource)
	}
	return size
}
