package protocol_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

const everyRequestField = `
observed:
  composite: {resource: {kind: XApp, spec: {size: 3, ratio: 1.5, zones: [a, null, true, {}, []]}}, connectionDetails: {url: aGk=}}
  resources: {bucket: {resource: {kind: Bucket}}}
desired:
  composite: {ready: READY_FALSE}
  resources: {bucket: {resource: {kind: Bucket}, ready: READY_TRUE}}
input: {kind: Input}
context: {}
extraResources: {old: {items: [{resource: {kind: Old}}]}}
requiredResources: {two: {items: [{resource: {kind: A}}, {resource: {kind: B}}]}, none: {}}
requiredSchemas: {known: {openapiV3: {type: object}}, unknown: {}}
credentials: {cloud: {credentialData: {data: {key: AP8=}}}}
`

const everyResponseField = `
meta: {ttl: 90s}
desired:
  composite: {resource: {status: {id: 7}}, connectionDetails: {url: aGk=}, ready: READY_TRUE}
  resources: {bucket: {resource: {kind: Bucket}, ready: READY_FALSE}}
context: {key: [1]}
results:
- {severity: SEVERITY_NORMAL, message: fine, reason: Why, target: TARGET_COMPOSITE_AND_CLAIM}
- {severity: SEVERITY_WARNING, message: odd, target: TARGET_COMPOSITE}
- {severity: SEVERITY_FATAL, message: bad, target: TARGET_COMPOSITE}
conditions:
- {type: A, status: STATUS_CONDITION_TRUE, reason: R, message: m, target: TARGET_COMPOSITE_AND_CLAIM}
- {type: B, status: STATUS_CONDITION_FALSE, target: TARGET_COMPOSITE}
- {type: C, status: STATUS_CONDITION_UNKNOWN, target: TARGET_COMPOSITE}
requirements:
  resources: {named: {apiVersion: v1, kind: Secret, matchName: s, namespace: ns}}
  extraResources: {labelled: {apiVersion: v1, kind: Pod, matchLabels: {labels: {a: b}}}}
  schemas: {pod: {apiVersion: v1, kind: Pod}}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decodeAs[M proto.Message](encoded []byte, message M) M {
	return must(message, proto.Unmarshal(encoded, message))
}

func emptyRequest() *pipeline.Request {
	return &pipeline.Request{Observed: new(pipeline.State), Desired: new(pipeline.State)}
}

func TestARequestSurvivesBothConversions(t *testing.T) {
	sent := protocoltest.Parse(t, everyRequestField, new(fnv1.RunFunctionRequest))
	request := must(protocol.DecodeRequest(documenttest.Budget(), must(proto.Marshal(sent))))
	documenttest.AssertEqual(t, request.Credentials["cloud"], `{key: AP8=}`)
	if size := request.Observed.Composite.Object.Dig("spec", "size"); size.Kind() != document.Integer {
		t.Errorf("a whole number is %s", size.Kind())
	}

	again := decodeAs(must(protocol.EncodeRequest(&request.Request, request.Input)), new(fnv1.RunFunctionRequest))
	if meta := again.GetMeta(); len(meta.GetTag()) != 64 || len(meta.GetCapabilities()) != 5 {
		t.Errorf("meta is %v", meta)
	}
	again.Meta = nil
	protocoltest.AssertEqual(t, again, everyRequestField)
}

func TestAResponseSurvivesBothConversions(t *testing.T) {
	sent := protocoltest.Parse(t, everyResponseField, new(fnv1.RunFunctionResponse))
	response := must(protocol.DecodeResponse(documenttest.Budget(), emptyRequest(), must(proto.Marshal(sent))))
	again := must(protocol.EncodeResponse(&protocol.Request{Request: *emptyRequest()}, response))
	protocoltest.AssertEqual(t, decodeAs(again, new(fnv1.RunFunctionResponse)), everyResponseField)
}

func TestAResponseListsOnlyWhatItChanges(t *testing.T) {
	request := emptyRequest()
	origin := pipeline.Origin{Pointer: "/earlier"}
	for _, name := range []string{"same", "ready", "edited", "gone"} {
		request.Desired.Set(pipeline.Resource{Name: name, Object: documenttest.Parse(t, `{b: 1, a: 2}`), Provenance: origin})
	}
	sent := protocoltest.Parse(t, `
desired:
  resources:
    same: {resource: {a: 2, b: 1}}
    ready: {resource: {a: 2, b: 1}, ready: READY_TRUE}
    edited: {resource: {a: 3}}
    new: {}`, new(fnv1.RunFunctionResponse))
	response := must(protocol.DecodeResponse(documenttest.Budget(), request, must(proto.Marshal(sent))))

	var got []string
	for _, r := range response.Changed {
		got = append(got, r.Name+" "+r.Object.String()+r.OriginOf(nil).Pointer)
	}
	want := []string{`gone null`, `edited {"a":3}`, `new {}`, `ready {"b":1,"a":2}/earlier`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStructsAgreeWithTheGeneratedCode(t *testing.T) {
	long := document.NewString(strings.Repeat("x", 20_000)) // its length takes three bytes
	documenttest.Property(t, 300, documenttest.Objects(4), func(t *rapid.T, object document.Value) {
		if rapid.Bool().Draw(t, "long") {
			object = object.WithAt(document.Keys("deep", "long"), long)
		}
		want := must(structpb.NewStruct(document.ToAny(object).(map[string]any)))
		encoded := must(protocol.EncodeRequest(emptyRequest(), object))
		if got := decodeAs(encoded, new(fnv1.RunFunctionRequest)).GetInput(); !proto.Equal(got, want) {
			t.Fatalf("encoded as %v, want %v", got, want)
		}
		decoded := must(protocol.DecodeRequest(documenttest.Budget(), must(proto.Marshal(&fnv1.RunFunctionRequest{Input: want}))))
		documenttest.AssertEqual(t, decoded.Input, string(must(want.MarshalJSON())))
		if !slices.IsSorted(slices.Collect(decoded.Input.Keys())) {
			t.Fatalf("the keys of %s are not sorted", decoded.Input)
		}
	})
}

func TestNonsenseIsRefused(t *testing.T) {
	withContext := func(value *structpb.Value) []byte {
		return must(proto.Marshal(&fnv1.RunFunctionResponse{Context: &structpb.Struct{Fields: map[string]*structpb.Value{"k": value}}}))
	}
	deep := structpb.NewNullValue()
	for range 600 {
		deep = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{deep}})
	}
	emptyName := protocoltest.Parse(t, `requirements: {resources: {r: {kind: A, matchName: ""}}}`, new(fnv1.RunFunctionResponse))
	text := withContext(structpb.NewStringValue("abc"))
	for name, c := range map[string]struct {
		message []byte
		want    string
	}{
		"cut short":          {text[:len(text)-1], "not valid protobuf"},
		"not UTF-8":          {append(slices.Clone(text[:len(text)-1]), 0xff), "not UTF-8"},
		"NaN":                {withContext(structpb.NewNumberValue(math.NaN())), "NaN"},
		"too deep":           {withContext(deep), "--max-nesting"},
		"a flood of results": {bytes.Repeat([]byte{0x1a, 0}, 1<<20), "--max-document-bytes"},
		"an empty name":      {must(proto.Marshal(emptyName)), "name that is empty"},
	} {
		_, err := protocol.DecodeResponse(documenttest.Budget(), emptyRequest(), c.message)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

// Whatever is accepted must be encoded again as something that the generated code reads.
func FuzzDecodeRequest(f *testing.F) {
	f.Add(must(proto.Marshal(protocoltest.Parse(f, everyRequestField, new(fnv1.RunFunctionRequest)))))
	f.Fuzz(func(t *testing.T, message []byte) {
		request, err := protocol.DecodeRequest(documenttest.Budget(), message)
		if err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		decodeAs(must(protocol.EncodeRequest(&request.Request, request.Input)), new(fnv1.RunFunctionRequest))
	})
}
