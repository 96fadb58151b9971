package compose

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube"
)

var (
	namePath          = document.Keys("metadata", "name")
	generateNamePath  = document.Keys("metadata", "generateName")
	namespacePath     = document.Keys("metadata", "namespace")
	uidPath           = document.Keys("metadata", "uid")
	labelsPath        = document.Keys("metadata", "labels")
	annotationsPath   = document.Keys("metadata", "annotations")
	ownersPath        = document.Keys("metadata", "ownerReferences")
	managedFieldsPath = document.Keys("metadata", "managedFields")
)

func groupOf(apiVersion string) string {
	return apiVersion[:max(strings.IndexByte(apiVersion, '/'), 0)]
}

func sameKind(a, b document.Value) bool {
	aVersion, aKind := kube.TypeOf(a)
	bVersion, bKind := kube.TypeOf(b)
	return aKind == bKind && groupOf(aVersion) == groupOf(bVersion)
}

// referenceTo returns the apiVersion, kind, name and namespace of an object.
func referenceTo(object document.Value) document.Value {
	apiVersion, kind := kube.TypeOf(object)
	return document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind),
		document.TextField("name", object.At(namePath).Str()), document.TextField("namespace", object.At(namespacePath).Str()))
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

func withoutManagedFields(object document.Value) document.Value {
	return object.WithAt(managedFieldsPath, document.Value{})
}

// unchanged compares two objects, whoever owns their fields.
func unchanged(before, after document.Value) bool {
	return document.Equal(withoutManagedFields(before), withoutManagedFields(after))
}
