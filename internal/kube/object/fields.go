package object

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Only returns an object with just some of its fields, in the order that they had.
func Only(v document.Value, keys ...string) document.Value {
	return Filter(v, func(key string) bool { return slices.Contains(keys, key) })
}

// Filter returns an object with the fields that keep accepts. Anything that is not an object gives an empty one.
func Filter(v document.Value, keep func(key string) bool) document.Value {
	var members []document.Member
	for key, value := range v.Members() {
		if keep(key) {
			members = append(members, document.Field(key, value))
		}
	}
	return document.NewObject(members...)
}

// NamedAs starts a draft of a desired object with the name and namespace of the observed one, if there is one.
func NamedAs(observed, desired document.Value) document.Draft {
	draft := document.NewDraft(desired)
	if observed.Exists() {
		draft.Set(NamePath, document.NonEmptyString(Name(observed)))
		draft.Set(NamespacePath, document.NonEmptyString(Namespace(observed)))
	}
	return draft
}

// NameAndNamespace returns those two fields of a reference or of metadata, each if it is not empty.
func NameAndNamespace(reference document.Value) document.Value {
	return document.NewObject(
		document.TextField("name", reference.Get("name").Str()),
		document.TextField("namespace", reference.Get("namespace").Str()),
	)
}
