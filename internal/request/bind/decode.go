// Package bind fills Go structs from documents and checks the rules between their fields.
//
// The shape of a request (types, enums, fields that are always required) is api/openapi.yaml's to check and
// to explain. The structs' validate tags hold only what that file says badly: that one field calls for another.
package bind

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Struct fills the struct at out from an object by its json tags, and checks its validate tags.
// Fields that the object lacks or holds null for keep their values, which so serve as defaults.
// A field of type document.Value takes any value, null included. Pointers in faults are relative to v.
func Struct[T any](v document.Value, out *T) error {
	if err := decode(v, reflect.ValueOf(out).Elem()); err != nil {
		return err
	}
	return checkRules(out)
}

// HasField reports whether T has a field for a key.
func HasField[T any](key string) bool { return fieldsOf(reflect.TypeFor[T]())[key] != nil }

var valueType = reflect.TypeFor[document.Value]()

func decode(v document.Value, out reflect.Value) error {
	switch kind := out.Kind(); {
	case out.Type() == valueType:
		*out.Addr().Interface().(*document.Value) = v
	case !v.IsSet():
	case kind == reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		return decode(v, out.Elem())
	case kind == reflect.String && v.Kind() == document.String:
		out.SetString(v.Str())
	case kind == reflect.Bool && v.Kind() == document.Bool:
		out.SetBool(v.IsTrue())
	case out.CanInt() && v.IsNumber():
		i, err := strconv.ParseInt(v.Decimal(), 10, 64)
		if err != nil {
			return fault.Invalid("", "must be an integer that fits in 64 bits")
		}
		out.SetInt(i)
	case kind == reflect.Slice && v.Kind() == document.Array:
		return decodeSlice(v, out)
	case kind == reflect.Struct && v.Kind() == document.Object:
		return decodeStruct(v, out)
	default:
		return fault.Invalid("", "must not be %s", v.Kind())
	}
	return nil
}

func decodeSlice(v document.Value, out reflect.Value) error {
	var faults fault.List
	out.Set(reflect.MakeSlice(out.Type(), v.Len(), v.Len()))
	for i, item := range v.Items() {
		if err := decode(item, out.Index(i)); err != nil {
			faults.AddUnder("/"+strconv.Itoa(i), err)
		}
	}
	return faults.Err()
}

func decodeStruct(v document.Value, out reflect.Value) error {
	var faults fault.List
	fields := fieldsOf(out.Type())
	for key, value := range v.Members() {
		if index, known := fields[key]; known {
			if err := decode(value, out.FieldByIndex(index)); err != nil {
				faults.AddUnder("/"+key, err)
			}
		}
	}
	return faults.Err()
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) map[string][]int {
	if known, ok := fieldsByType.Load(t); ok {
		return known.(map[string][]int)
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		if name := jsonName(field); name != "" {
			fields[name] = field.Index
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
