package protocol

import (
	"encoding/base64"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The fields of State and Resource that hold Structs.
const (
	stateComposite protowire.Number = 1
	stateResources protowire.Number = 2
	resourceObject protowire.Number = 1
)

func (e *encoder) state(number protowire.Number, state *pipeline.State) {
	start := e.begin(number)
	if !isEmpty(state.Composite) {
		e.resource(stateComposite, state.Composite)
	}
	for resource := range state.All() {
		entry := e.begin(stateResources)
		e.text(entryKey, resource.Name)
		e.resource(entryValue, resource)
		e.end(entry)
	}
	e.end(start)
}

func isEmpty(r pipeline.Resource) bool {
	return !r.Object.Exists() && r.ConnectionDetails.Len() == 0 && r.Ready == pipeline.ReadyUnspecified
}

func (e *encoder) resource(number protowire.Number, resource pipeline.Resource) {
	start := e.begin(number)
	e.object(resourceObject, resource.Object)
	e.fieldsOf(&fnv1.Resource{ConnectionDetails: e.secretData(resource.ConnectionDetails), Ready: fnv1.Ready(resource.Ready)})
	e.end(start)
}

// secretData decodes {key: base64}.
func (e *encoder) secretData(data document.Value) map[string][]byte {
	if data.Len() == 0 {
		return nil
	}
	decoded := make(map[string][]byte, data.Len())
	for key, value := range data.Members() {
		var err error
		decoded[key], err = base64.StdEncoding.DecodeString(value.Str())
		if err != nil && e.err == nil {
			e.err = malformed("a value of a Secret is not base64")
		}
	}
	return decoded
}

// state decodes a State, with its resources in the order of their names.
func (d *decoder) state(encoded []byte) *pipeline.State {
	state := new(pipeline.State)
	for composite := range d.repeated(encoded, stateComposite) {
		state.Composite = d.resource(composite)
	}
	byName := decodeMap(d, encoded, stateResources, func(resource []byte) []byte {
		d.fail(d.budget.Charge(limit.DecodedResource, 1))
		return resource
	})
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		resource := d.resource(byName[name])
		resource.Name = name
		resource.Object = orEmpty(resource.Object) // Absent would mean that there is no such resource
		state.Set(resource)
	}
	return state
}

func (d *decoder) resource(encoded []byte) pipeline.Resource {
	var others fnv1.Resource
	taken := d.split(encoded, &others, resourceObject)
	resource := pipeline.Resource{Object: d.object(taken[resourceObject]), ConnectionDetails: secretDocument(others.GetConnectionDetails())}
	if ready := others.GetReady(); ready == fnv1.Ready_READY_TRUE || ready == fnv1.Ready_READY_FALSE {
		resource.Ready = pipeline.Readiness(ready)
	}
	return resource
}

// secretDocument returns {key: base64}, or Absent if there are no keys.
func secretDocument(data map[string][]byte) document.Value {
	if len(data) == 0 {
		return document.Value{}
	}
	members := make([]document.Member, 0, len(data))
	for _, key := range slices.Sorted(maps.Keys(data)) {
		text := base64.StdEncoding.EncodeToString(data[key])
		members = append(members, document.Field(key, document.NewString(text)))
	}
	return document.NewObject(members...)
}

func orEmpty(object document.Value) document.Value {
	if object.Exists() {
		return object
	}
	return document.NewObject()
}
