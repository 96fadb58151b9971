package held

import (
	"context"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// OpenAPI describes some Specs as an OpenAPI 3.1 document. Each has the operations of the general description's
// /v1/specs/{name} and its batch, with its own types.
func OpenAPI(specs []*Spec) document.Value {
	general := apispec.Description()
	var paths, types []document.Member
	for _, spec := range specs {
		paths = append(paths, spec.path("", spec.requestBody(), spec.component("reply")), spec.batchPath())
		types = append(types, spec.types()...)
	}
	description := general.Without("tags", "components").
		With("openapi", document.NewString("3.1.0")).
		WithAt(document.Keys("info", "title"), document.NewString("Patchbay's Specs")).
		WithAt(document.Keys("info", "description"), document.NewString("The Specs of this server that you may run.")).
		With("paths", document.NewObject(paths...)).
		With("components", objectOf("securitySchemes", general.Dig("components", "securitySchemes")).With("schemas", document.NewObject(types...)))
	return withSharedComponents(description)
}

func objectOf(key string, value document.Value) document.Value {
	return document.NewObject(document.Field(key, value))
}

func reference(name string) document.Value {
	return objectOf("$ref", document.NewString(schema.ComponentPrefix+name))
}

// component refers to one of the Spec's types. No Spec's name has a dot.
func (s *Spec) component(name string) document.Value { return reference(s.Name + "." + name) }

func (s *Spec) requestBody() document.Value {
	return objectOf("schema", s.component("request")).With("example", s.Example)
}

func (s *Spec) batchPath() document.Member {
	listOf := func(key string, item document.Value) document.Value {
		return closedObject(objectOf(key, objectOf("type", document.NewString("array")).With("items", item)), key)
	}
	request := objectOf("schema", listOf("items", s.component("request")))
	if s.Example.Exists() {
		request = request.With("example", objectOf("items", document.NewArray(s.Example)))
	}
	failure := closedObject(objectOf("error", reference("Problem")), "error")
	reply := listOf("results", objectOf("oneOf", document.NewArray(s.component("result"), failure)))
	return s.path("/batch", request, withRevision(reply))
}

func (s *Spec) path(suffix string, request, reply document.Value) document.Member {
	item := apispec.Description().Dig("paths", "/v1/specs/{name}"+suffix)
	operation := item.Get("post")
	parameters := operation.Get("parameters").EditItems(func(_ int, parameter document.Value) document.Value {
		if sharedAt(parameter.Get("$ref").Str()).Or(parameter).Get("in").Str() == "path" {
			return document.Value{}
		}
		return parameter
	})
	operation = operation.
		With("operationId", document.NewString(s.Name+strings.ReplaceAll(suffix, "/", "."))).
		With("tags", document.NewTextList([]string{s.Name})).
		With("parameters", parameters).
		WithAt(document.Keys("requestBody", "content"), inBothFormats(request)).
		WithAt(document.Keys("responses", "200", "content"), inBothFormats(objectOf("schema", reply)))
	if suffix == "" {
		summary, _, _ := strings.Cut(s.Description, "\n")
		operation = operation.With("summary", document.NonEmptyString(summary)).With("description", document.NonEmptyString(s.Description))
	}
	return document.Field("/v1/specs/"+s.Name+suffix, objectOf("post", operation))
}

func inBothFormats(media document.Value) document.Value {
	return objectOf("application/json", media).With("application/yaml", media)
}

// makeTypes returns the schemas of the Spec's request and reply. The target that a caller sends has none, since it
// is checked only once it is patched.
func (s *Spec) makeTypes() []document.Member {
	request := sharedProperties("SpecRequest", func(key string) bool { return slices.Contains(s.openFields(), key) })
	result := sharedProperties("PatchReply", func(key string) bool {
		return key == "target" || key != "revision" && (slices.Contains(s.openFields(), key) || !slices.Contains(documentFields, key))
	})
	var types []document.Member
	var needed, given []string
	if s.Schemas.Source.IsSet() && !s.Fixed.Source.Exists() {
		types = s.componentsOf(s.Schemas.Source, "source")
		request = request.With("source", s.component("source"))
		needed = []string{"source"}
	}
	if s.Schemas.Target.IsSet() {
		types = append(types, s.componentsOf(s.Schemas.Target, "target")...)
		result = result.With("target", s.component("target"))
	}
	if s.Fixed.Target.Exists() {
		given = []string{"target"}
	}
	return append(types,
		document.Field(s.Name+".request", closedObject(request, needed...)),
		document.Field(s.Name+".result", closedObject(result, given...)),
		document.Field(s.Name+".reply", withRevision(closedObject(result, given...))),
	)
}

var documentFields = []string{"source", "target", "targetText", "environment"}

// openFields returns the documents that a caller may send.
func (s *Spec) openFields() []string {
	fixed := map[string]document.Value{
		"source": s.Fixed.Source, "target": s.Fixed.Target, "targetText": s.Fixed.Target, "environment": s.Fixed.Environment,
	}
	return slices.DeleteFunc(slices.Clone(documentFields), func(field string) bool { return fixed[field].Exists() })
}

// componentsOf leaves a type open, and says so, where a schema cannot be taken apart, as one with dynamic references cannot.
func (s *Spec) componentsOf(source document.Value, role string) []document.Member {
	name := s.Name + "." + role
	components, err := schema.Components(limit.NewBudget(context.Background(), s.service.Limits()), source, name)
	if err != nil {
		return []document.Member{document.Field(name, objectOf("description", document.NewString("Its schema cannot be shown here: "+err.Error())))}
	}
	for i := range components {
		components[i].Value = components[i].Value.Freeze()
	}
	return components
}

func closedObject(properties document.Value, required ...string) document.Value {
	return document.NewObject(
		document.TextField("type", "object"),
		document.Field("required", document.NewTextList(required)),
		document.Field("additionalProperties", document.NewBool(false)),
		document.Field("properties", properties),
	)
}

func withRevision(reply document.Value) document.Value {
	required := append([]document.Value{document.NewString("revision")}, reply.Get("required").Items()...)
	return reply.With("required", document.NewArray(required...)).
		WithAt(document.Keys("properties", "revision"), objectOf("type", document.NewString("string")))
}
