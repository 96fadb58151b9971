// Package apispec checks requests against api/openapi.yaml with kin-openapi, and words what it finds.
package apispec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// compiledParts are the parts of a request that are compiled and cached. They are checked then, by Check,
// and not again on each request.
var compiledParts = []string{"Spec", "Composition"}

// Past this many values a check stops at the first fault, so that a million faults cost no more than one.
const mostValuesForEveryFault = 50_000

// Description returns api/openapi.yaml as a document.
var Description = sync.OnceValue(func() document.Value {
	description, _, err := document.Reader{Limits: new(limit.Defaults())}.One(api.OpenAPI, document.YAML)
	mustLoad(err)
	return description
})

type loaded struct {
	schemas, envelopes, parameters map[string]*openapi3.Schema
}

// load takes only what checks need, because the command line pays for it on every run.
var load = sync.OnceValue(func() loaded {
	components := Description().Get("components")
	needed := document.NewObject(document.Field("schemas", components.Get("schemas")), document.Field("parameters", components.Get("parameters")))
	description := &openapi3.T{OpenAPI: Description().Get("openapi").Str(), Components: new(openapi3.Components)}
	mustLoad(description.Components.UnmarshalJSON(document.AppendJSON(nil, needed)))
	mustLoad(openapi3.NewLoader().ResolveRefsIn(description, nil))
	type byName = map[string]*openapi3.Schema
	l := loaded{schemas: byName{}, envelopes: byName{}, parameters: byName{}}
	for name, schema := range description.Components.Schemas {
		l.schemas[name], l.envelopes[name] = schema.Value, withoutCompiledParts(schema.Value)
	}
	for _, parameter := range description.Components.Parameters {
		l.parameters[parameter.Value.Name] = parameter.Value.Schema.Value
	}
	return l
})

// Load does at once the work that would otherwise fall on the first request.
func Load() { load() }

func mustLoad(err error) {
	if err != nil {
		panic(fmt.Sprintf("the embedded api/openapi.yaml is broken: %v", err))
	}
}

func withoutCompiledParts(schema *openapi3.Schema) *openapi3.Schema {
	envelope := *schema
	envelope.Properties = maps.Clone(schema.Properties)
	for key, property := range schema.Properties {
		if slices.Contains(compiledParts, strings.TrimPrefix(property.Ref, "#/components/schemas/")) {
			envelope.Properties[key] = openapi3.NewSchema().WithNullable().NewRef()
		}
	}
	return &envelope
}

// CheckEnvelope checks a request against the named schema, all but its spec or Composition.
func CheckEnvelope(limits *limit.Limits, schema string, request document.Value) error {
	return check(limits, load().envelopes[schema], request)
}

// Check checks a value against the named schema. Pointers in faults are relative to the value.
func Check(limits *limit.Limits, schema string, v document.Value) error {
	return check(limits, load().schemas[schema], v)
}

func check(limits *limit.Limits, schema *openapi3.Schema, v document.Value) error {
	// Faults inside the one alternative that could fit say more than "matches no alternative".
	for _, alternative := range schema.OneOf {
		if alternative.Value.Type.Is(typeNames[v.Kind()]) {
			schema = alternative.Value
		}
	}
	s := sketcher{limits: limits}
	sketch := s.sketch(schema, v)
	if s.refusal != nil {
		return s.refusal
	}
	err := schema.VisitJSON(sketch)
	if err != nil && s.values <= mostValuesForEveryFault {
		err = schema.VisitJSON(sketch, openapi3.MultiErrors())
	}
	var faults fault.List
	explain(&faults, err)
	return faults.Err()
}

// WithCompileFaults joins the faults in the shape of a spec with those that compiling it found. It drops the
// latter where the same object has a fault in its shape, since they are most likely its echo.
func WithCompileFaults(shape, compiled error) error {
	if shape == nil || compiled == nil {
		return cmp.Or(shape, compiled)
	}
	var all fault.List
	all.Add(shape)
	for _, f := range fault.From(compiled).Faults {
		isEcho := slices.ContainsFunc(fault.From(shape).Faults, func(cause fault.Fault) bool {
			parent := cause.Pointer[:strings.LastIndexByte(cause.Pointer, '/')+1]
			return strings.HasPrefix(f.Pointer+"/", parent)
		})
		if !isEcho {
			all.Add(&fault.Error{Faults: []fault.Fault{f}})
		}
	}
	return all.Err()
}
