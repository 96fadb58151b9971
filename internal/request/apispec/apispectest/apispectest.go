// Package apispectest holds hand-written Go types to api/openapi.yaml, in both directions.
package apispectest

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
)

func schemaNamed(name string) document.Value {
	return apispec.Description().Dig("components", "schemas", name)
}

// AssertEnum fails unless a property of a schema allows exactly the names.
func AssertEnum(t *testing.T, names []string, schema, property string) {
	t.Helper()
	var described []string
	for _, name := range schemaNamed(schema).Dig("properties", property, "enum").Items() {
		described = append(described, name.Str())
	}
	assertSame(t, schema+"."+property, names, described)
}

// AssertFields fails unless the structs together have exactly the fields of a schema, at every depth.
func AssertFields(t *testing.T, schema string, structs ...reflect.Type) {
	t.Helper()
	assertFields(t, schema, schemaNamed(schema), structs)
}

func assertFields(t *testing.T, where string, schema document.Value, structs []reflect.Type) {
	t.Helper()
	schema = schema.Get("items").Or(schema)
	if name, isReference := strings.CutPrefix(schema.Get("$ref").Str(), "#/components/schemas/"); isReference {
		schema = schemaNamed(name)
	}
	inside := map[string][]reflect.Type{}
	for _, s := range structs {
		for _, field := range reflect.VisibleFields(s) {
			if name := field.Tag.Get("json"); name != "" {
				inside[name] = append(inside[name], structIn(field.Type)...)
			}
		}
	}
	assertSame(t, where, slices.Collect(maps.Keys(inside)), slices.Collect(schema.Get("properties").Keys()))
	for name, structs := range inside {
		if len(structs) > 0 {
			assertFields(t, where+"."+name, schema.Dig("properties", name), structs)
		}
	}
}

func structIn(t reflect.Type) []reflect.Type {
	switch {
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Slice:
		return structIn(t.Elem())
	case t.Kind() == reflect.Struct && t != reflect.TypeFor[document.Value]():
		return []reflect.Type{t}
	default:
		return nil
	}
}

func assertSame(t *testing.T, where string, inGo, described []string) {
	t.Helper()
	slices.Sort(inGo)
	slices.Sort(described)
	if !slices.Equal(inGo, described) {
		t.Errorf("%s: Go has %q, and api/openapi.yaml has %q", where, inGo, described)
	}
}
