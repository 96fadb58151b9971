package preview

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Schemas answers a function's required schemas from OpenAPI v3 documents, such as a cluster serves at
// /openapi/v3/apis/GROUP/VERSION. The answer has its references written out, and is Absent for an unknown kind.
func Schemas(limits *limit.Limits, documents []document.Value) func(pipeline.Type) document.Value {
	return func(wanted pipeline.Type) document.Value {
		for _, openAPI := range documents {
			components := openAPI.Dig("components", "schemas")
			for name, schema := range components.Members() {
				if describes(schema, wanted) {
					r := resolver{limits: limits, components: components, resolved: map[string]document.Value{}}
					return r.named(name)
				}
			}
		}
		return document.Value{}
	}
}

// describes passes over a schema of several kinds, such as DeleteOptions.
func describes(schema document.Value, wanted pipeline.Type) bool {
	kinds := schema.Get("x-kubernetes-group-version-kind")
	kind := kinds.Item(0)
	apiVersion := strings.TrimPrefix(kind.Get("group").Str()+"/"+kind.Get("version").Str(), "/")
	return kinds.Len() == 1 && wanted == pipeline.Type{APIVersion: apiVersion, Kind: kind.Get("kind").Str()}
}

type resolver struct {
	limits     *limit.Limits
	components document.Value
	resolved   map[string]document.Value
	tooLarge   bool // the answer will be refused, so it need not grow any further
}

func (r *resolver) named(name string) document.Value {
	if schema, found := r.resolved[name]; found {
		return schema
	}
	// This stands in where a schema holds itself.
	r.resolved[name] = document.NewObject(document.TextField("type", "object"))
	schema := r.expand(r.components.Get(name).Or(r.resolved[name]))
	r.resolved[name] = schema
	r.tooLarge = r.tooLarge || r.limits.CheckSize(schema.Size()) != nil
	return schema
}

func (r *resolver) expand(v document.Value) document.Value {
	// Kubernetes puts a reference inside allOf when it has a description beside it.
	reference := v.Get("$ref").Or(v.Get("allOf").Item(0).Get("$ref"))
	name, refers := strings.CutPrefix(reference.Str(), "#/components/schemas/")
	switch {
	case r.tooLarge:
		return v
	case refers:
		return r.named(name)
	case v.Kind() == document.Object:
		return v.EditMembers(func(_ string, member document.Value) document.Value { return r.expand(member) })
	case v.Kind() == document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return r.expand(item) })
	default:
		return v
	}
}
