package protocol

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The fields of RunFunctionResponse that hold Structs.
const (
	responseDesired protowire.Number = 2
	responseContext protowire.Number = 4
	responseOutput  protowire.Number = 7
)

// EncodeResponse returns a RunFunctionResponse. It applies the response to the request's desired state.
func EncodeResponse(request *Request, response *pipeline.Response) ([]byte, error) {
	request.Desired.Apply(response)
	e := encoder{out: make([]byte, 0, stateSize(request.Desired)+objectSize(response.Context))}
	e.state(responseDesired, request.Desired)
	e.object(responseContext, response.Context)
	e.fieldsOf(&fnv1.RunFunctionResponse{
		Meta:         &fnv1.ResponseMeta{Tag: request.Tag, Ttl: durationpb.New(response.TTL)},
		Results:      convertAll(response.Results, encodeResult),
		Conditions:   convertAll(response.Conditions, encodeCondition),
		Requirements: encodeRequirements(response.Requirements),
	})
	return e.out, e.err
}

// DecodeResponse reads the RunFunctionResponse to a request, as the changes that it makes.
func DecodeResponse(budget *limit.Budget, request *pipeline.Request, message []byte) (*pipeline.Response, error) {
	d := &decoder{budget: budget}
	var others fnv1.RunFunctionResponse
	taken := d.split(message, &others, responseDesired, responseContext, responseOutput)
	response := &pipeline.Response{
		TTL:          others.GetMeta().GetTtl().AsDuration(),
		Results:      convertAll(others.GetResults(), decodeResult),
		Conditions:   convertAll(others.GetConditions(), decodeCondition),
		Requirements: d.requirements(others.GetRequirements()),
		Context:      d.object(taken[responseContext]),
	}
	desired := d.state(taken[responseDesired])
	if d.err != nil {
		return nil, d.err
	}
	recordChanges(response, request.Desired, desired)
	return response, nil
}

func recordChanges(response *pipeline.Response, before, after *pipeline.State) {
	response.Composite, _ = carriedOver(before.Composite, after.Composite)
	for resource := range before.All() {
		if !after.Mentions(resource.Name) {
			response.Remove(resource.Name)
		}
	}
	for resource := range after.All() {
		if resource, changed := carriedOver(before.Get(resource.Name), resource); changed {
			response.Set(resource)
		}
	}
}

// carriedOver gives an object that came back unchanged its origins and its order of keys again.
func carriedOver(before, after pipeline.Resource) (resource pipeline.Resource, changed bool) {
	if !document.Equal(before.Object, after.Object) {
		return after, true
	}
	after.Object = before.Object
	after.Provenance = before.Provenance
	sameDetails := document.Equal(orEmpty(before.ConnectionDetails), orEmpty(after.ConnectionDetails))
	return after, before.Ready != after.Ready || !sameDetails
}

func convertAll[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
