package explore

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// A larger schema is explored only this far, which bounds the size of the fullest XR.
const (
	mostFields = 2000
	mostLevels = 24
)

// mapKey is the key under which a map gets its first entry.
const mapKey = "key"

// field is a place in an XR, and what the XRD says of it.
type field struct {
	schema   document.Value
	path     document.Path
	name     string // the last declared key of the path
	position int    // among all fields
	optional bool
	parent   *field
	children []*field // the properties of an object, or the first item of a list or entry of a map
	// seen is the value that an example gives a scalar, which is likelier to make sense than a derived one.
	seen document.Value
}

// listFields returns spec and the fields below it, each before its children.
func listFields(spec document.Value, examples []document.Value) []*field {
	var fields []*field
	var add func(f *field)
	add = func(f *field) {
		f.position = len(fields)
		fields = append(fields, f)
		for _, example := range examples {
			if value := example.At(f.path); value.IsSet() && !value.IsContainer() {
				f.seen = f.seen.Or(value)
			}
		}
		for _, child := range f.declaredChildren() {
			if len(fields) < mostFields && len(child.path) <= mostLevels {
				f.children = append(f.children, child)
				add(child)
			}
		}
	}
	add(&field{schema: spec, path: document.Keys("spec"), name: "spec"})
	return fields
}

func (f *field) declaredChildren() []*field {
	child := func(segment document.Segment, name string, schema document.Value) *field {
		return &field{schema: schema, path: append(slices.Clip(f.path), segment), name: name, parent: f}
	}
	switch {
	case f.isList():
		return []*field{child(document.Index(0), f.name, f.schema.Get("items"))}
	case f.isMap():
		return []*field{child(document.Key(mapKey), f.name, f.schema.Get("additionalProperties"))}
	}
	required := document.NewSet(f.schema.Get("required").Items())
	var children []*field
	for key, schema := range f.schema.Get("properties").Members() {
		property := child(document.Key(key), key, schema)
		property.optional = !required.Has(document.NewString(key)) || schema.Get("default").Exists()
		children = append(children, property)
	}
	return children
}

func (f *field) isChoice() bool {
	return f.schema.Get("enum").Len() > 0 || f.schema.Get("type").Str() == "boolean"
}

func (f *field) isList() bool { return f.schema.Get("type").Str() == "array" }

// isMap is also true of an object that may hold anything.
func (f *field) isMap() bool {
	isOpen := f.schema.Get("additionalProperties").Kind() == document.Object || f.schema.Get("x-kubernetes-preserve-unknown-fields").IsTrue()
	return isOpen && f.isObject() && f.schema.Get("properties").Len() == 0
}

func (f *field) isObject() bool {
	return f.parent == nil || f.schema.Get("type").Str() == "object"
}

// isProperty tells a declared field from an item of a list or an entry of a map.
func (f *field) isProperty() bool { return f.parent != nil && !f.parent.isList() && !f.parent.isMap() }

// set returns an XR with a value in the field.
func (f *field) set(xr, value document.Value) document.Value {
	return applyAll(xr, []edit{{field: f, value: value}})
}

// setIn gives the parents that the XR lacks their least value.
func (f *field) setIn(xr *document.Draft, value document.Value) {
	if f.parent != nil && !xr.Peek().At(f.parent.path).IsContainer() {
		f.parent.setIn(xr, f.parent.value(least, 0))
	}
	xr.Set(f.path, value)
}
