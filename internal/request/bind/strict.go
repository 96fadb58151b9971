package bind

import (
	"maps"
	"reflect"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// Strict is Struct for a document that api/openapi.yaml does not describe: it also refuses unknown fields, at any depth.
func Strict[T any](v document.Value, out *T) error {
	var faults fault.List
	refuseUnknown(&faults, v, reflect.TypeFor[T](), nil)
	faults.Add(Struct(v, out))
	return faults.Err()
}

func refuseUnknown(faults *fault.List, v document.Value, t reflect.Type, path document.Path) {
	switch {
	case t == valueType:
	case t.Kind() == reflect.Pointer:
		refuseUnknown(faults, v, t.Elem(), path)
	case t.Kind() == reflect.Slice:
		for i, item := range v.Items() {
			refuseUnknown(faults, item, t.Elem(), append(path, document.Index(i)))
		}
	case t.Kind() == reflect.Struct:
		fields := fieldsOf(t)
		for key, value := range v.Members() {
			fieldPath := append(slices.Clip(path), document.Key(key))
			if index, known := fields[key]; known {
				refuseUnknown(faults, value, t.FieldByIndex(index).Type, fieldPath)
				continue
			}
			hint := spelling.Hint(key, slices.Values(slices.Sorted(maps.Keys(fields))))
			faults.Add(fault.Invalid(fieldPath.Pointer(), "unknown field %.80q%s", key, hint))
			return // one is enough for an object, which may have very many
		}
	}
}
