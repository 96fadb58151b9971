package schema

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/bundle"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
	"github.com/patchbay-dev/patchbay/internal/schema/kubernetes"
)

// ComponentPrefix starts a reference to one of an OpenAPI document's own schemas.
const ComponentPrefix = "#/components/schemas/"

// Components respells any source that Compile takes as schemas of an OpenAPI 3.1 document, to generate clients from.
// The first has the name given and stands for the whole, and the names of the others start with it.
func Components(budget *limit.Budget, source document.Value, name string) ([]document.Member, error) {
	bundled, err := asBundle(budget, source)
	if err != nil {
		return nil, err
	}
	if !bundled.Get("$schema").Exists() {
		bundled = jsonschema.WidenTypes(bundled)
	}
	prefix := ComponentPrefix + name + "."
	uses := map[string]int{}
	bundled = jsonschema.EditAll(jsonschema.Modernize(bundled), func(s document.Value) document.Value {
		if target, isOwn := strings.CutPrefix(s.Get("$ref").Str(), bundle.Definitions); isOwn {
			uses[target]++
			s = s.With("$ref", document.NewString(prefix+target))
		}
		return forGenerators(s)
	})

	root := bundled.Without("$schema", "definitions")
	for root.Len() == 1 { // a reference that leads to the only use of a definition gives way to it
		target := strings.TrimPrefix(root.Get("$ref").Str(), prefix)
		if uses[target] != 1 {
			break
		}
		uses[target] = 0
		root = bundled.Dig("definitions", target)
	}
	components := []document.Member{document.Field(name, root)}
	for each, definition := range bundled.Get("definitions").Members() {
		if uses[each] > 0 {
			components = append(components, document.Field(name+"."+each, definition))
		}
	}
	return components, nil
}

// forGenerators mends what they misread: a field with a default as required, and an object with no fields as empty.
func forGenerators(s document.Value) document.Value {
	s = s.Without("default")
	for _, keyword := range []string{"properties", "additionalProperties", "unevaluatedProperties", "$ref", "allOf", "anyOf", "oneOf"} {
		if s.Get(keyword).Exists() {
			return s
		}
	}
	if types := s.Get("type"); types.Str() == "object" || types.Item(0).Str() == "object" {
		return s.With("additionalProperties", document.NewBool(true))
	}
	return s
}

// asBundle returns a schema whose references all lead to its own definitions.
func asBundle(budget *limit.Budget, source document.Value) (document.Value, error) {
	choice := bundle.Choice{}
	var err error
	switch kind := source.Get("kind").Str(); {
	case IsKubernetes(source.Str()):
		one, _ := kubernetes.ForKind(strings.TrimPrefix(source.Str(), kubernetesName+":"))
		return one.AsSchema(), nil
	case kind == CRDKind || kind == XRDKind:
		return anyVersion(budget, source)
	case isChoice(source):
		if choice, err = bundle.ReadChoice(source); err != nil {
			return source, err
		}
		source = source.Get("document")
	}
	bundled, err := bundle.Extract(budget, bundle.Source{Document: source}, choice)
	if err != nil {
		return source, err
	}
	return bundled.Schema, nil
}

func anyVersion(budget *limit.Budget, definition document.Value) (document.Value, error) {
	compiled, err := Compile(budget, definition)
	if err != nil {
		return definition, err
	}
	var versions []document.Value
	for _, kind := range compiled.Definition().Kinds {
		for _, version := range definition.Dig("spec", "versions").Items() {
			apiVersion := kind.Group + "/" + version.Get("name").Str()
			versions = append(versions, kubernetes.WithType(kind.OpenAPI(apiVersion), apiVersion, kind.Name))
		}
	}
	return document.NewObject(document.Field("anyOf", document.NewArray(versions...))), nil
}
