package apispec

import (
	"slices"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func allPaths(v document.Value, at document.Path) []document.Path {
	paths := []document.Path{at}
	for i, item := range v.Items() {
		paths = append(paths, allPaths(item, append(slices.Clip(at), document.Index(i)))...)
	}
	for key, value := range v.Members() {
		paths = append(paths, allPaths(value, append(slices.Clip(at), document.Key(key)))...)
	}
	return paths
}

func TestSkeletonAgreesWithFullValidation(t *testing.T) {
	var requests []document.Value
	for _, example := range examples.All() {
		if body := documenttest.Parse(t, example.Body); body.Get("spec").Exists() || body.Get("composition").Exists() {
			requests = append(requests, body)
		}
	}
	damaged := rapid.Custom(func(t *rapid.T) document.Value {
		request := rapid.SampledFrom(requests).Draw(t, "request")
		value := rapid.OneOf(documenttest.Values(1), rapid.Just(document.Value{})).Draw(t, "value")
		return request.WithAt(rapid.SampledFrom(allPaths(request, nil)[1:]).Draw(t, "path"), value)
	})
	whole, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	if err != nil {
		t.Fatal(err)
	}
	// Compiling a step, and not this package, refuses the fields that belong to another type.
	*whole.Components.Schemas["TypedStep"].Value = *whole.Components.Schemas["Step"].Value
	limits, verdicts := new(limit.Defaults()), map[bool]int{}
	documenttest.Property(t, 1500, damaged, func(t *rapid.T, request document.Value) {
		schema, field, part := "PatchRequest", "spec", "Spec"
		if request.Get("composition").Exists() {
			schema, field, part = "RenderRequest", "composition", "Composition"
		}
		full := whole.Components.Schemas[schema].Value.VisitJSON(document.ToAny(request)) == nil
		skeletoned := CheckEnvelope(limits, schema, request) == nil && Check(limits, part, request.Get(field)) == nil
		if verdicts[full]++; skeletoned != full {
			t.Errorf("full validation says %t, and the skeleton %t, of %s", full, skeletoned, request)
		}
	})
	if min(verdicts[true], verdicts[false]) < documenttest.ShareOfRuns(100) {
		t.Errorf("the verdicts are one-sided: %v", verdicts)
	}
}
