package builtin

import (
	"encoding/json"

	smd "sigs.k8s.io/structured-merge-diff/v6/schema"
)

// MergeSchema returns the schema by which server-side apply merges a kind, and the kind's type in it.
// Each call builds it afresh.
func MergeSchema(apiVersion, kind string) (*smd.Schema, smd.TypeRef, bool) {
	record, _ := kindOf(apiVersion, kind)
	if record.Merge == "" {
		return nil, smd.TypeRef{}, false
	}
	builder := schemaBuilder{schema: new(smd.Schema), added: map[string]bool{}}
	return builder.schema, builder.reference(&typeRecord{Name: record.Merge}), true
}

// typeRecord is a reference to a named type, or a type that is spelt out.
type typeRecord struct {
	Name         string                   `json:"name,omitempty"`
	Relationship *smd.ElementRelationship `json:"relationship,omitempty"` // overrides that of the named type
	Nullable     bool                     `json:"nullable,omitempty"`

	Scalar *smd.Scalar `json:"scalar,omitempty"`
	List   *listRecord `json:"list,omitempty"`
	Map    *mapRecord  `json:"map,omitempty"`
}

type listRecord struct {
	Items        *typeRecord             `json:"items,omitempty"`
	Relationship smd.ElementRelationship `json:"relationship,omitempty"`
	Keys         []string                `json:"keys,omitempty"`
}

type mapRecord struct {
	Fields       []fieldRecord           `json:"fields,omitempty"`
	Items        *typeRecord             `json:"items,omitempty"`
	Relationship smd.ElementRelationship `json:"relationship,omitempty"`
	Unions       []smd.Union             `json:"unions,omitempty"`
}

type fieldRecord struct {
	Name string      `json:"field"`
	Type *typeRecord `json:"type"`
	// Default is kept only for a scalar, since a merge needs no other default than that of a list's key.
	Default json.RawMessage `json:"default,omitempty"`
}

// schemaBuilder gathers the named types that a kind reaches.
type schemaBuilder struct {
	schema *smd.Schema
	added  map[string]bool
}

func (b schemaBuilder) reference(record *typeRecord) smd.TypeRef {
	if record == nil {
		return smd.TypeRef{}
	}
	ref := smd.TypeRef{Inlined: b.atom(record), ElementRelationship: record.Relationship, Nullable: record.Nullable}
	if record.Name != "" {
		ref.NamedType = &record.Name
		b.addNamed(record.Name)
	}
	return ref
}

func (b schemaBuilder) addNamed(name string) {
	if b.added[name] {
		return
	}
	b.added[name] = true
	record, _ := lookUp[typeRecord](mergeKey(name))
	definition := smd.TypeDef{Name: name, Atom: b.atom(&record)}
	b.schema.Types = append(b.schema.Types, definition)
}

func (b schemaBuilder) atom(record *typeRecord) smd.Atom {
	atom := smd.Atom{Scalar: record.Scalar}
	if list := record.List; list != nil {
		atom.List = &smd.List{ElementType: b.reference(list.Items), ElementRelationship: list.Relationship, Keys: list.Keys}
	}
	if m := record.Map; m != nil {
		atom.Map = &smd.Map{ElementType: b.reference(m.Items), ElementRelationship: m.Relationship, Unions: m.Unions}
		for _, field := range m.Fields {
			atom.Fields = append(atom.Fields, b.field(field))
		}
	}
	return atom
}

func (b schemaBuilder) field(record fieldRecord) smd.StructField {
	field := smd.StructField{Name: record.Name, Type: b.reference(record.Type)}
	var whole int
	if json.Unmarshal(record.Default, &whole) == nil {
		field.Default = whole
	} else {
		_ = json.Unmarshal(record.Default, &field.Default) // with no default, it stays nil
	}
	return field
}
