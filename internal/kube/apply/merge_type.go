package apply

import (
	"slices"

	"k8s.io/utils/ptr"
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// mergeType says how one place in an object merges. It is a type of structured-merge-diff with its names
// resolved, and may be any of a scalar, an object and a list.
type mergeType struct {
	atom smd.Atom

	fields     map[string]*mergeType
	undeclared *mergeType // nil if only the declared fields may appear
	items      *mergeType
	keys       []listKey // sorted; none for a set or an atomic list
}

// listKey is a field that identifies the items of a list.
type listKey struct {
	name     string
	fallback document.Value // its default, which is a scalar
}

// The names that structured-merge-diff gives to the types of what a schema leaves open.
const (
	deducedName = "__untyped_deduced_"
	atomicName  = "__untyped_atomic_"
)

// schemaless merges objects by key and replaces everything else.
var schemaless = resolveType(
	&smd.Schema{Types: []smd.TypeDef{openType(deducedName, smd.Separable), openType(atomicName, smd.Atomic)}},
	smd.TypeRef{NamedType: new(deducedName)},
)

func openType(name string, objects smd.ElementRelationship) smd.TypeDef {
	return smd.TypeDef{Name: name, Atom: smd.Atom{
		Scalar: new(smd.Untyped),
		List:   &smd.List{ElementType: smd.TypeRef{NamedType: new(atomicName)}, ElementRelationship: smd.Atomic},
		Map:    &smd.Map{ElementType: smd.TypeRef{NamedType: &name}, ElementRelationship: objects},
	}}
}

func resolveType(types *smd.Schema, ref smd.TypeRef) *mergeType {
	return resolver{types: types, named: map[typeName]*mergeType{}}.resolve(ref)
}

type resolver struct {
	types *smd.Schema
	named map[typeName]*mergeType // named types can hold themselves
}

// typeName is a named type, which a reference may make atomic or granular.
type typeName struct {
	name         string
	relationship smd.ElementRelationship
}

func nameOf(ref smd.TypeRef) typeName {
	return typeName{name: ptr.Deref(ref.NamedType, ""), relationship: ptr.Deref(ref.ElementRelationship, "")}
}

func (r resolver) resolve(ref smd.TypeRef) *mergeType {
	if t, seen := r.named[nameOf(ref)]; seen || ref == (smd.TypeRef{}) {
		return t
	}
	t := &mergeType{}
	if ref.NamedType != nil {
		r.named[nameOf(ref)] = t
	}
	t.atom, _ = r.types.Resolve(ref)
	if obj := t.atom.Map; obj != nil {
		t.fields = make(map[string]*mergeType, len(obj.Fields))
		t.undeclared = r.resolve(obj.ElementType)
		for _, field := range obj.Fields {
			t.fields[field.Name] = r.resolve(field.Type)
		}
	}
	if list := t.atom.List; list != nil {
		t.items = r.resolve(list.ElementType)
		t.keys = r.listKeys(list)
	}
	return t
}

func (r resolver) listKeys(list *smd.List) []listKey {
	item, _ := r.types.Resolve(list.ElementType)
	var keys []listKey
	for _, name := range slices.Sorted(slices.Values(list.Keys)) {
		key := listKey{name: name}
		if item.Map != nil {
			if field, _ := item.FindField(name); field.Default != nil {
				key.fallback, _ = document.FromAny(field.Default)
			}
		}
		keys = append(keys, key)
	}
	return keys
}

func (t *mergeType) field(key string) *mergeType {
	if field, ok := t.fields[key]; ok {
		return field
	}
	return t.undeclared
}

func (t *mergeType) declares(key string) bool {
	_, declared := t.fields[key]
	return declared
}

// child returns the type of a field or an item, or nil.
func (t *mergeType) child(element fieldset.Element) *mergeType {
	if name, isField := element.Name(); isField {
		return t.field(name)
	}
	return t.items
}

// mergesFields reports whether the fields of an object here are merged and owned one by one.
func (t *mergeType) mergesFields() bool {
	return t.atom.Map != nil && t.atom.Map.ElementRelationship != smd.Atomic
}

// mergesItems reports whether a list here is a set or a list map.
func (t *mergeType) mergesItems() bool {
	return t.atom.List != nil && t.atom.List.ElementRelationship == smd.Associative
}

// mergesParts reports whether a value here is a container whose fields or items are owned one by one.
func (t *mergeType) mergesParts(v document.Value) bool {
	return v.Kind() == document.Object && t.mergesFields() || v.Kind() == document.Array && t.mergesItems()
}

// kindOfNull is what an API server takes a null here for: an object if that is allowed, and else a scalar or a list.
func (t *mergeType) kindOfNull() document.Kind {
	switch {
	case t.atom.Map != nil:
		return document.Object
	case t.atom.Scalar != nil:
		return document.Null
	default:
		return document.Array
	}
}

// isAtomicContainer reports whether the type is that of an object or a list which has one owner.
func (t *mergeType) isAtomicContainer() bool {
	kind := t.kindOfNull()
	return kind == document.Object && !t.mergesFields() || kind == document.Array && !t.mergesItems()
}

// isFreeForm reports whether the type is that of an object with no declared fields and values of any type.
func (t *mergeType) isFreeForm() bool {
	if t.atom.Map == nil || len(t.fields) > 0 {
		return false
	}
	values := t.atom.Map.ElementType
	return nameOf(values).name == deducedName || ptr.Deref(values.Inlined.Scalar, "") == smd.Untyped
}

// takesAnything reports whether the type says nothing about a value or its inside.
func (t *mergeType) takesAnything() bool { return t.undeclared == t && t.atom.Scalar != nil }

func (t *mergeType) allows(kind document.Kind) bool {
	switch {
	case kind == document.Null:
		return true
	case kind == document.Object:
		return t.atom.Map != nil
	case kind == document.Array:
		return t.atom.List != nil
	case t.atom.Scalar == nil:
		return false
	default:
		return *t.atom.Scalar == smd.Untyped || *t.atom.Scalar == scalarTypes[kind]
	}
}

var scalarTypes = [...]smd.Scalar{
	document.Bool: smd.Boolean, document.Integer: smd.Numeric, document.Float: smd.Numeric, document.String: smd.String,
}

// phrase names what the type allows, as a message would.
func (t *mergeType) phrase() string {
	if t.allows(document.String) && t.allows(document.Bool) {
		return "a scalar"
	}
	for kind := document.Object; kind > document.Null; kind-- {
		if t.allows(kind) {
			return kind.String()
		}
	}
	return document.Null.String()
}
