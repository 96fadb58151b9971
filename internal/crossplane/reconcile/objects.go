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
func identityOf(object document.Value) document.Value {
	return only(object, "apiVersion", "kind").With("metadata", only(object.Get("metadata"), "name", "namespace"))
}

func only(object document.Value, keys ...string) document.Value {
	return filter(object, func(key string) bool { return slices.Contains(keys, key) })
}

func filter(object document.Value, keep func(key string) bool) document.Value {
	var members []document.Member
	for key, value := range object.Members() {
		if keep(key) {
			members = append(members, document.Field(key, value))
		}
	}
	return document.NewObject(members...)
}

// setByKey puts items into a list, each in the place of the one with the same key unless the two are alike.
func setByKey(list document.Value, key string, items []document.Value, alike func(before, after document.Value) bool) document.Value {
	merged := slices.Clone(list.Items())
	positions := make(map[string]int, len(merged))
	for i, item := range merged {
		positions[item.Get(key).Str()] = i
	}
	for _, item := range items {
		if i, found := positions[item.Get(key).Str()]; !found {
			positions[item.Get(key).Str()], merged = len(merged), append(merged, item)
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

// unchanged compares two objects, whoever owns their fields.
func unchanged(before, after document.Value) bool {
	return document.Equal(object.WithoutManagedFields(before), object.WithoutManagedFields(after))
}
