package apply

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// defaulter is the part of a schema that leads to defaults. It is nil where there are none, so that
// most of a document is never opened.
type defaulter struct {
	value      document.Value
	nullable   bool
	embedded   bool // a whole resource, whose metadata the API server tidies
	properties map[string]*defaulter
	defaulted  []string // the properties that have a default of their own, in the schema's order
	additional *defaulter
	items      *defaulter
}

func newDefaulter(schema document.Value) *defaulter {
	if schema.Kind() != document.Object {
		return nil
	}
	d := &defaulter{
		value:      schema.Get("default"),
		nullable:   schema.Get("nullable").IsTrue(),
		embedded:   schema.Get("x-kubernetes-embedded-resource").IsTrue(),
		properties: map[string]*defaulter{},
		additional: newDefaulter(schema.Get("additionalProperties")),
		items:      newDefaulter(schema.Get("items")),
	}
	for key, property := range schema.Get("properties").Members() {
		if child := newDefaulter(property); child != nil {
			d.properties[key] = child
		}
		if property.Get("default").IsSet() {
			d.defaulted = append(d.defaulted, key)
		}
	}
	if !d.value.IsSet() && !d.embedded && len(d.properties) == 0 && d.additional == nil && d.items == nil {
		return nil
	}
	return d
}

// WithDefaults fills in the defaults of the object's version. A null that is not nullable takes its default.
func (c *Custom) WithDefaults(limits *limit.Limits, object document.Value) (document.Value, error) {
	version, err := c.version(object.Get("apiVersion").Str())
	if err != nil {
		return document.Value{}, err
	}
	f := defaultFiller{room: limits.Items}
	filled := f.fill(version.defaults(), object)
	if err := limits.CheckItems(limits.Items - f.room); err != nil {
		return document.Value{}, err
	}
	return filled, limits.CheckSize(filled.Size())
}

// defaultFiller counts what defaults add, since defaults inside defaults multiply.
type defaultFiller struct {
	room int
}

func (f *defaultFiller) fill(d *defaulter, v document.Value) document.Value {
	if d == nil || f.room < 0 {
		return v
	}
	if d.value.IsSet() && (!v.Exists() || v.Kind() == document.Null && !d.nullable) {
		v = d.value
		f.room -= 1 + v.Count()
	}
	switch v.Kind() {
	case document.Object:
		return f.fillObject(d, v)
	case document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return f.fill(d.items, item) })
	default:
		return v
	}
}

func (f *defaultFiller) fillObject(d *defaulter, object document.Value) document.Value {
	if d.embedded {
		object = tidyMetadata(object)
	}
	var added []document.Member
	for _, key := range d.defaulted {
		if !object.Get(key).Exists() {
			added = append(added, document.Field(key, f.fill(d.properties[key], document.Value{})))
		}
	}
	return object.EditMembers(func(key string, value document.Value) document.Value {
		if property, ok := d.properties[key]; ok {
			return f.fill(property, value)
		}
		return f.fill(d.additional, value)
	}).WithNewMembers(added)
}
