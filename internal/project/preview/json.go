package preview

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// List returns a stream as one document, as kubectl prints several objects in JSON.
func List(objects []document.Value) document.Value {
	items := Sorted(normalizeNumbers(document.NewArray(objects...)))
	return document.NewObject(document.TextField("apiVersion", "v1"), document.TextField("kind", "List"), document.Field("items", items))
}

// Sorted returns a value with its keys in order, at every depth.
func Sorted(v document.Value) document.Value {
	switch v.Kind() {
	case document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return Sorted(item) })
	case document.Object:
		members := make([]document.Member, 0, v.Len())
		for _, key := range slices.Sorted(v.Keys()) {
			members = append(members, document.Field(key, Sorted(v.Get(key))))
		}
		return document.NewObject(members...)
	default:
		return v
	}
}
