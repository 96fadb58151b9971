package kubernetes

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
)

// AsSchema returns the names and types of the kind's fields as a JSON Schema with definitions. For
// every kind it gives those of the fields that all have.
func (s Schema) AsSchema() document.Value {
	w := schemaWriter{begun: map[string]bool{}}
	root := document.FromJSON(`{"type": "object", "additionalProperties": true, "required": ["apiVersion", "kind"],
		"properties": {"apiVersion": {"type": "string"}, "kind": {"type": "string"}}}`)
	if name, found := builtin.StructOf(s.apiVersion, s.kind); found {
		root = WithType(w.object(name), s.apiVersion, s.kind).With("type", document.NewString("object"))
	} else {
		root = root.WithAt(document.Keys("properties", "metadata"), w.schemaOf("apimachinery/pkg/apis/meta/v1.ObjectMeta"))
	}
	return root.With("definitions", document.NewObject(w.definitions...))
}

// WithType returns the schema of a resource with its apiVersion and kind fixed.
func WithType(schema document.Value, apiVersion, kind string) document.Value {
	only := func(text string) document.Value {
		return document.NewObject(document.Field("enum", document.NewTextList([]string{text})))
	}
	return schema.WithAt(document.Keys("properties", "apiVersion"), only(apiVersion)).WithAt(document.Keys("properties", "kind"), only(kind))
}

type schemaWriter struct {
	definitions []document.Member
	begun       map[string]bool // by Go type
}

var typeNames = []struct {
	kind document.Kind
	name string
}{{document.String, "string"}, {document.Bool, "boolean"}, {document.Float, "number"}, {document.Integer, "integer"}}

func (w *schemaWriter) schemaOf(goType string) document.Value {
	goType = strings.TrimPrefix(goType, "*")
	if leaf := leaves[goType]; leaf != nil && leaf != anything {
		var names []string
		for _, each := range typeNames {
			if leaf.Kinds.Has(each.kind) {
				names = append(names, each.name)
			}
		}
		return ofType(names...)
	}
	if item, isList := strings.CutPrefix(goType, "[]"); isList {
		return ofType("array").With("items", w.schemaOf(item))
	}
	if _, isStruct := builtin.Fields(goType); !isStruct || leaves[goType] == anything {
		return document.NewObject()
	}
	name := strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(goType, "api/"), "apimachinery/pkg/apis/"), "/", ".")
	if !w.begun[goType] {
		w.begun[goType] = true
		definition := w.object(goType)
		w.definitions = append(w.definitions, document.Field(name, definition))
	}
	return document.NewObject(document.TextField("$ref", "#/definitions/"+name))
}

func (w *schemaWriter) object(goType string) document.Value {
	fields, _ := builtin.Fields(goType)
	properties := make([]document.Member, len(fields))
	for i, field := range fields {
		property := w.schemaOf(field.Type)
		if field.Values != "" {
			property = ofType("object").With("additionalProperties", w.schemaOf(field.Values))
		}
		properties[i] = document.Field(field.Name, property)
	}
	return ofType("object").With("properties", document.NewObject(properties...))
}

// ofType allows null too, which leaves any field unset.
func ofType(names ...string) document.Value {
	return document.NewObject(document.Field("type", document.NewTextList(append(names, "null"))))
}
