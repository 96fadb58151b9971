package apispec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Schemas are loaded one by one, on first use: loading the whole description would be a third of the
// command line's time on small files.

const schemaPrefix = "#/components/schemas/"

// compiledParts are the parts of a request that are compiled and cached. They are checked then, by Check,
// and not again on each request.
var compiledParts = []string{schemaPrefix + "Spec", schemaPrefix + "Composition"}

// Description returns api/openapi.yaml as a document.
var Description = sync.OnceValue(func() document.Value { return yaml.Embedded(api.OpenAPI) })

var schemas, envelopes sync.Map // of *openapi3.Schema, by name

func schemaNamed(name string) *openapi3.Schema {
	return loadOnce(&schemas, name, func() *openapi3.Schema {
		source := Description().Dig("components", "schemas", name)
		// A union is checked as the one object that has all its fields, which is quicker and gives plainer faults.
		if flat := source.Get("x-go-type").Str(); flat != "" {
			return schemaNamed(flat)
		}
		return loadSchema(source, name)
	})
}

// envelopeNamed is a schema that lets anything stand for its compiled parts.
func envelopeNamed(name string) *openapi3.Schema {
	return loadOnce(&envelopes, name, func() *openapi3.Schema {
		envelope := *schemaNamed(name)
		envelope.Properties = maps.Clone(envelope.Properties)
		for key, property := range envelope.Properties {
			if slices.Contains(compiledParts, property.Ref) {
				envelope.Properties[key] = openapi3.NewSchema().WithNullable().NewRef()
			}
		}
		return &envelope
	})
}

var parameters = sync.OnceValue(func() map[string]*openapi3.Schema {
	byName := map[string]*openapi3.Schema{}
	for _, parameter := range Description().Dig("components", "parameters").Members() {
		byName[parameter.Get("name").Str()] = loadSchema(parameter.Get("schema"), "")
	}
	return byName
})

func loadOnce(loaded *sync.Map, name string, load func() *openapi3.Schema) *openapi3.Schema {
	schema, found := loaded.Load(name)
	if !found {
		schema, _ = loaded.LoadOrStore(name, load())
	}
	return schema.(*openapi3.Schema)
}

func loadSchema(source document.Value, name string) *openapi3.Schema {
	schema := new(openapi3.Schema)
	if err := schema.UnmarshalJSON(document.AppendJSON(nil, source.Without("description"))); err != nil {
		panic(fmt.Sprintf("the embedded api/openapi.yaml is broken: %v", err))
	}
	link(schema, &openapi3.SchemaRef{Ref: schemaPrefix + name, Value: schema})
	return schema
}

// link resolves the references below a part of the root schema. The only cycles in the description are of a
// schema that refers to itself.
func link(schema *openapi3.Schema, root *openapi3.SchemaRef) {
	children := slices.Concat(slices.Collect(maps.Values(schema.Properties)), schema.OneOf, schema.AnyOf, schema.AllOf)
	for _, child := range append(children, schema.Items, schema.Not, schema.AdditionalProperties.Schema) {
		switch {
		case child == nil:
		case child.Ref == root.Ref:
			child.Value = root.Value
		case child.Ref != "":
			child.Value = schemaNamed(strings.TrimPrefix(child.Ref, schemaPrefix))
		default:
			link(child.Value, root)
		}
	}
}
