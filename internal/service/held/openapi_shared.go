package held

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
)

func pathOf(ref string) document.Path {
	return document.Keys(strings.Split(strings.TrimPrefix(ref, "#/"), "/")...)
}

// sharedAt returns a component of the general description, which is in OpenAPI 3.0, as OpenAPI 3.1 spells it.
func sharedAt(ref string) document.Value {
	return jsonschema.WidenTypes(apispec.Description().At(pathOf(ref)))
}

func sharedProperties(name string, keep func(key string) bool) document.Value {
	return object.Filter(sharedAt(schema.ComponentPrefix+name).Get("properties"), keep)
}

// withSharedComponents adds those of the general description that another refers to.
func withSharedComponents(description document.Value) document.Value {
	draft := document.NewDraft(description)
	added := map[string]bool{}
	var visit func(v document.Value)
	visit = func(v document.Value) {
		if ref := v.Get("$ref").Str(); strings.HasPrefix(ref, "#/components/") && !added[ref] {
			added[ref] = true
			if shared := sharedAt(ref); shared.Exists() {
				draft.Set(pathOf(ref), shared)
				visit(shared)
			}
		}
		for _, member := range v.Members() {
			visit(member)
		}
		for _, item := range v.Items() {
			visit(item)
		}
	}
	visit(description)
	return draft.Value()
}
