package stored

import (
	"path"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const (
	quantityType = "apimachinery/pkg/api/resource.Quantity"
	bytesType    = "[]uint8"
)

// field is one place in the Go types of the built-in kinds. A nil field is one that they lack.
type field struct {
	goType    string
	isPointer bool                     // so its zero value is not the same as none
	members   func() map[string]*field // of a struct, or nil
	element   *field                   // of a list or a map

	isMapValue  bool
	byDefault   document.Value
	isAllocated bool // the server chooses a value, and keeps it when an update gives none
}

var roots sync.Map // of *field, by the name of its struct

func rootOf(obj document.Value) *field {
	name, found := builtin.StructOf(object.TypeOf(obj))
	if !found {
		return nil
	}
	root, known := roots.Load(name)
	if !known {
		root, _ = roots.LoadOrStore(name, newField(name))
	}
	return root.(*field)
}

func newField(goType string) *field {
	f := &field{}
	f.goType, f.isPointer = strings.CutPrefix(goType, "*")
	if item, isList := strings.CutPrefix(f.goType, "[]"); isList && f.goType != bytesType {
		f.element = newField(item)
	}
	if declared, _ := builtin.Fields(f.goType); len(declared) > 0 && f.goType != quantityType && !strings.HasSuffix(f.goType, ".IntOrString") {
		f.members = sync.OnceValue(func() map[string]*field { return newMembers(f.goType, declared) })
	}
	return f
}

func newMembers(goType string, declared []builtin.Field) map[string]*field {
	structName := strings.TrimPrefix(path.Ext(goType), ".")
	members := make(map[string]*field, len(declared))
	for _, each := range declared {
		member := newField(each.Type)
		if each.Values != "" {
			member.element = newField(each.Values)
			member.element.isMapValue = true
		}
		name := structName + "." + each.Name
		if text, found := defaults[name]; found {
			member.byDefault = document.FromJSON(text).Freeze()
		}
		member.isAllocated = allocated[name]
		members[each.Name] = member
	}
	return members
}

func (f *field) member(key string) *field {
	switch {
	case f == nil:
		return nil
	case f.members != nil:
		return f.members()[key]
	default:
		return f.element
	}
}

// isBlank reports whether a value reads as none once it is in its Go type.
func (f *field) isBlank(v document.Value) bool {
	switch {
	case !v.IsSet():
		return true
	case f == nil || f.isPointer:
		return false
	case f.members != nil && v.Kind() == document.Object:
		for key, value := range v.Members() {
			if !f.member(key).isBlank(value) {
				return false
			}
		}
		return true
	case v.IsContainer():
		return f.element != nil && v.Len() == 0
	case v.Kind() == document.String:
		return v.Str() == "" && (f.goType == "string" || f.goType == bytesType)
	case v.Kind() == document.Bool:
		return !v.IsTrue() && f.goType == "bool"
	default:
		return v.Float() == 0 && (strings.HasPrefix(f.goType, "int") || strings.HasSuffix(f.goType, ".IntOrString"))
	}
}

// essence returns a value less all that is blank or the default, and Absent if that leaves nothing.
func (f *field) essence(v document.Value) document.Value {
	switch {
	case f == nil:
		return v
	case f.members != nil:
		v = v.EditMembers(func(key string, value document.Value) document.Value { return f.member(key).essence(value) })
	case f.element != nil && f.element.members != nil:
		v = v.EditItems(func(_ int, item document.Value) document.Value {
			return f.element.essence(item).Or(document.NewObject())
		})
	}
	if f.isBlank(v) || document.Equal(v, f.byDefault) {
		return document.Value{}
	}
	return v
}
