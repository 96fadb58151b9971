package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// referenceTo returns the apiVersion, kind, name and namespace of an object.
func referenceTo(obj document.Value) document.Value {
	apiVersion, kind := object.TypeOf(obj)
	return document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind),
		document.TextField("name", object.Name(obj)), document.TextField("namespace", object.Namespace(obj)))
}

// identityOf returns the least configuration that can be applied to an object.
func identityOf(obj document.Value) document.Value {
	return object.Only(obj, "apiVersion", "kind").With("metadata", object.Only(obj.Get("metadata"), "name", "namespace"))
}

// setByKey puts items into a list, each in the place of the one with the same key unless the two are alike.
func setByKey(list document.Value, key string, items []document.Value, alike func(before, after document.Value) bool) document.Value {
	merged := slices.Clone(list.Items())
	positions := make(map[string]int, len(merged))
	for i, item := range merged {
		positions[item.Get(key).Str()] = i
	}
	for _, item := range items {
		id := item.Get(key).Str()
		i, found := positions[id]
		if !found {
			positions[id] = len(merged)
			merged = append(merged, item)
		} else if !alike(merged[i], item) {
			merged[i] = item
		}
	}
	return document.NewArray(merged...)
}

// orEmpty returns an empty object for anything that is absent or null.
func orEmpty(v document.Value) document.Value {
	if v.IsSet() {
		return v
	}
	return document.NewObject()
}

// isUnchanged compares two objects, whoever owns their fields.
func isUnchanged(before, after document.Value) bool {
	return document.Equal(before, after) || document.Equal(object.WithoutManagedFields(before), object.WithoutManagedFields(after))
}
