package project

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// SchemaOf returns the part of a CRD or an XRD that declares a field, whether or not it is there.
func SchemaOf(definition workspace.Document, apiVersion string, path document.Path) workspace.Document {
	version := explore.VersionIndex(definition.Value, apiVersion)
	schema := definition.Part("/spec/versions/" + strconv.Itoa(version) + "/schema/openAPIV3Schema")
	for _, segment := range path {
		switch {
		case segment.IsIndex():
			schema = schema.Field("items")
		case schema.Get("additionalProperties").IsContainer():
			schema = schema.Field("additionalProperties")
		default:
			schema = schema.Field("properties").Field(segment.Key)
		}
	}
	return schema
}

// countMismatches counts the fields of an XR's spec that an XRD does not declare or declares as another sort of value, and
// those that it requires and the XR lacks.
func countMismatches(xr document.Value, xrd workspace.Document) int {
	apiVersion, _ := object.TypeOf(xr)
	return countMismatchesIn(xr.Get("spec"), SchemaOf(xrd, apiVersion, document.Keys("spec")).Value)
}

func countMismatchesIn(v, schema document.Value) int {
	declared := schema.Get("type").Str()
	if !schema.Exists() || (declared == "object") != (v.Kind() == document.Object) || (declared == "array") != (v.Kind() == document.Array) {
		return 1 + v.Count()
	}
	count := 0
	for _, key := range schema.Get("required").Items() {
		if !v.Get(key.Str()).Exists() && !schema.Dig("properties", key.Str(), "default").Exists() {
			count++
		}
	}
	for key, value := range v.Members() {
		if schema.Get("properties").Exists() {
			count += countMismatchesIn(value, schema.Dig("properties", key))
		}
	}
	return count
}
