package protocol

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The fields of RunFunctionRequest, Resources and Schema that hold Structs.
const (
	requestObserved       protowire.Number = 2
	requestDesired        protowire.Number = 3
	requestInput          protowire.Number = 4
	requestContext        protowire.Number = 5
	requestExtraResources protowire.Number = 6
	requestResources      protowire.Number = 8
	requestSchemas        protowire.Number = 9

	resourcesItems protowire.Number = 1
	schemaOpenAPI  protowire.Number = 1
)

var capabilities = []fnv1.Capability{
	fnv1.Capability_CAPABILITY_CAPABILITIES,
	fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES,
	fnv1.Capability_CAPABILITY_CREDENTIALS,
	fnv1.Capability_CAPABILITY_CONDITIONS,
	fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
}

// Request is a whole RunFunctionRequest.
type Request struct {
	pipeline.Request
	Input document.Value
	Tag   string // to be echoed in the response
}

// EncodeRequest returns a RunFunctionRequest, tagged with its own hash.
func EncodeRequest(request *pipeline.Request, input document.Value) ([]byte, error) {
	e := encoder{out: make([]byte, 0, RequestSize(request, input))}
	e.state(requestObserved, request.Observed)
	e.state(requestDesired, request.Desired)
	e.object(requestInput, input)
	e.object(requestContext, request.Context)
	encodeMap(&e, requestExtraResources, request.ExtraResources, e.items)
	encodeMap(&e, requestResources, request.Resources, e.items)
	encodeMap(&e, requestSchemas, request.Schemas, func(schema document.Value) { e.object(schemaOpenAPI, schema) })

	credentials := make(map[string]*fnv1.Credentials, len(request.Credentials))
	for name, data := range request.Credentials {
		source := &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: e.secretData(data)}}
		credentials[name] = &fnv1.Credentials{Source: source}
	}
	e.fieldsOf(&fnv1.RunFunctionRequest{Credentials: credentials})

	sum := sha256.Sum256(e.out)
	e.fieldsOf(&fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: hex.EncodeToString(sum[:]), Capabilities: capabilities}})
	return e.out, e.err
}

// encodeMap appends a map of messages. fill appends the fields of one.
func encodeMap[T any](e *encoder, number protowire.Number, values map[string]T, fill func(T)) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		entry := e.begin(number)
		e.text(entryKey, key)
		value := e.begin(entryValue)
		fill(values[key])
		e.end(value)
		e.end(entry)
	}
}

func (e *encoder) items(objects []document.Value) {
	for _, object := range objects {
		e.resource(resourcesItems, pipeline.Resource{Object: object})
	}
}

// DecodeRequest reads a RunFunctionRequest.
func DecodeRequest(budget *limit.Budget, message []byte) (*Request, error) {
	d := &decoder{budget: budget}
	var others fnv1.RunFunctionRequest
	taken := d.split(message, &others,
		requestObserved, requestDesired, requestInput, requestContext, requestExtraResources, requestResources, requestSchemas)
	request := &Request{Tag: others.GetMeta().GetTag()}
	request.Credentials = convertValues(others.GetCredentials(), credentialDocument)
	request.Observed = d.state(taken[requestObserved])
	request.Desired = d.state(taken[requestDesired])
	request.Input = d.object(taken[requestInput])
	request.Context = d.object(taken[requestContext])
	request.ExtraResources = decodeMap(d, message, requestExtraResources, d.items)
	request.Resources = decodeMap(d, message, requestResources, d.items)
	request.Schemas = decodeMap(d, message, requestSchemas, d.schema)
	if d.err != nil {
		return nil, d.err
	}
	return request, nil
}

func credentialDocument(credential *fnv1.Credentials) document.Value {
	return orEmpty(secretDocument(credential.GetCredentialData().GetData()))
}

// decodeMap reads a map of messages. It is nil if it has no entries.
func decodeMap[T any](d *decoder, message []byte, number protowire.Number, decode func([]byte) T) map[string]T {
	var values map[string]T
	for entry := range d.repeated(message, number) {
		key, value := d.entry(entry)
		if d.err != nil || !utf8.Valid(key) {
			d.fail(errNotProtobuf)
			break
		}
		if values == nil {
			values = map[string]T{}
		}
		values[string(key)] = decode(value)
	}
	return values
}

func (d *decoder) items(encoded []byte) (objects []document.Value) {
	for item := range d.repeated(encoded, resourcesItems) {
		objects = append(objects, orEmpty(d.resource(item).Object))
		d.fail(d.budget.Charge(limit.DecodedResource, 1))
	}
	return objects
}

func (d *decoder) schema(encoded []byte) document.Value {
	return d.object(d.split(encoded, new(fnv1.Schema), schemaOpenAPI)[schemaOpenAPI])
}
