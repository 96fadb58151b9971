package apply

import (
	_ "embed"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

//go:embed object_meta.yaml
var objectMetaYAML string

var objectMeta = sync.OnceValue(func() document.Value { return yaml.Embedded(objectMetaYAML) })

// WithObjectMeta declares apiVersion, kind and metadata at the root of a structural schema and in each
// embedded resource, as the API server does. What the schema asks of the name stays.
func WithObjectMeta(schema document.Value) document.Value {
	return declareObjectMeta(declareEmbedded(schema))
}

func declareEmbedded(schema document.Value) document.Value {
	return schema.EditMembers(func(keyword string, value document.Value) document.Value {
		switch keyword {
		case "properties":
			return value.EditMembers(func(_ string, property document.Value) document.Value { return declareIfEmbedded(property) })
		case "items", "additionalProperties":
			return declareIfEmbedded(value)
		default:
			return value
		}
	})
}

func declareIfEmbedded(schema document.Value) document.Value {
	if schema.Get("x-kubernetes-embedded-resource").IsTrue() {
		return WithObjectMeta(schema)
	}
	return declareEmbedded(schema)
}

func declareObjectMeta(schema document.Value) document.Value {
	draft := document.NewDraft(schema)
	for key, standard := range objectMeta().Members() {
		if key == "metadata" || !schema.Dig("properties", key).Exists() {
			draft.Set(document.Keys("properties", key), standard)
		}
	}
	for _, key := range []string{"name", "generateName"} {
		path := document.Keys("properties", "metadata", "properties", key)
		if own := schema.At(path); own.Exists() {
			draft.Set(path, own)
		}
	}
	return draft.Value()
}
