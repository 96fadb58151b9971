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
	taken, err := d.split(message, &others,
		requestObserved, requestDesired, requestInput, requestContext, requestExtraResources, requestResources, requestSchemas)
	if err != nil {
		return nil, err
	}
	request := &Request{Tag: others.GetMeta().GetTag()}
	request.Credentials = credentialDocuments(others.GetCredentials())
	if request.Observed, err = d.state(taken[requestObserved]); err != nil {
		return nil, err
	}
	if request.Desired, err = d.state(taken[requestDesired]); err != nil {
		return nil, err
	}
	if request.Input, err = d.object(taken[requestInput]); err != nil {
		return nil, err
	}
	if request.Context, err = d.object(taken[requestContext]); err != nil {
		return nil, err
	}
	if request.ExtraResources, err = decodeMap(message, requestExtraResources, d.items); err != nil {
		return nil, err
	}
	if request.Resources, err = decodeMap(message, requestResources, d.items); err != nil {
		return nil, err
	}
	if request.Schemas, err = decodeMap(message, requestSchemas, d.schema); err != nil {
		return nil, err
	}
	return request, nil
}

func credentialDocuments(credentials map[string]*fnv1.Credentials) map[string]document.Value {
	if len(credentials) == 0 {
		return nil
	}
	documents := make(map[string]document.Value, len(credentials))
	for name, credential := range credentials {
		documents[name] = orEmpty(secretDocument(credential.GetCredentialData().GetData()))
	}
	return documents
}

// decodeMap reads a map of messages. It is nil if it has no entries.
func decodeMap[T any](message []byte, number protowire.Number, decode func([]byte) (T, error)) (map[string]T, error) {
	var values map[string]T
	err := eachOf(message, number, func(entry []byte) error {
		key, value, err := readEntry(entry)
		if err != nil || !utf8.Valid(key) {
			return errNotProtobuf
		}
		if values == nil {
			values = map[string]T{}
		}
		values[string(key)], err = decode(value)
		return err
	})
	return values, err
}

func (d *decoder) items(encoded []byte) ([]document.Value, error) {
	var objects []document.Value
	err := eachOf(encoded, resourcesItems, func(item []byte) error {
		resource, err := d.resource(item)
		if err != nil {
			return err
		}
		objects = append(objects, orEmpty(resource.Object))
		return d.budget.Charge(limit.DecodedResource, 1)
	})
	return objects, err
}

func (d *decoder) schema(encoded []byte) (document.Value, error) {
	taken, err := d.split(encoded, new(fnv1.Schema), schemaOpenAPI)
	if err != nil {
		return document.Value{}, err
	}
	return d.object(taken[schemaOpenAPI])
}
