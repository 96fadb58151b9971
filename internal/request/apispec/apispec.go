// Package apispec checks requests against api/openapi.yaml with kin-openapi, and words what it finds.
package apispec

import (
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/usual"
)

// Past this many values a check stops at the first fault, so that a million faults cost no more than one.
const mostValuesForEveryFault = 50_000

// CheckEnvelope checks a request against the named schema, all but its spec or Composition.
func CheckEnvelope(limits *limit.Limits, schema string, request document.Value) error {
	envelope := envelopeNamed(schema)
	var buffer [usual.LongestText]byte
	outline, isWhole := appendOutline(append(buffer[:0], schema...), envelope, request)
	if !isWhole {
		return check(limits, envelope, request)
	}
	_, err := passedOutlines.Get(string(outline), func() (struct{}, error) { return struct{}{}, check(limits, envelope, request) })
	return err
}

// The validator sees only the skeleton, so what it has passed once it would pass again.
var passedOutlines usual.Results[struct{}]

// Check checks a value against the named schema. Pointers in faults are relative to the value.
func Check(limits *limit.Limits, schema string, v document.Value) error {
	return check(limits, schemaNamed(schema), v)
}

func check(limits *limit.Limits, schema *openapi3.Schema, v document.Value) error {
	// Faults inside the one alternative that could fit say more than "matches no alternative".
	for _, alternative := range schema.OneOf {
		if alternative.Value.Type.Is(typeNames[v.Kind()]) {
			schema = alternative.Value
		}
	}
	s := skeletonBuilder{limits: limits}
	skeleton := s.build(schema, v)
	if s.refusal != nil {
		return s.refusal
	}
	err := schema.VisitJSON(skeleton)
	if err != nil && s.values <= mostValuesForEveryFault {
		err = schema.VisitJSON(skeleton, openapi3.MultiErrors())
	}
	var faults fault.List
	explain(&faults, err)
	return faults.Err()
}

// WithCompileFaults joins the faults in the shape of a spec with those that compiling it found. It drops the
// latter where the same object has a fault in its shape, since they are most likely its echo.
func WithCompileFaults(shape, compiled error) error {
	if compiled == nil || fault.EndsRequest(shape) {
		return shape
	}
	if shape == nil || fault.EndsRequest(compiled) {
		return compiled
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
