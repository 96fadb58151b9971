package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

// PatchRules returns the rules by which a strategic merge patch merges a kind.
func PatchRules(apiVersion, kind string) (strategicpatch.LookupPatchMeta, bool) {
	record, found := kindOf(apiVersion, kind)
	return goType(record.Struct), found
}

// goType spells a type of k8s.io/api: `[]T`, `*T`, the name of a struct in the table, or another kind, such as `map`.
// It answers as strategicpatch does by reflection on the type itself.
type goType string

// structField is a field of a struct, with its patch tags.
type structField struct {
	Name     string `json:"field"`
	Type     goType `json:"type"`
	Values   goType `json:"values,omitempty"` // of a map
	Strategy string `json:"strategy,omitempty"`
	MergeKey string `json:"key,omitempty"`
}

var structs sync.Map // of []structField, by goType

func (t goType) fields() ([]structField, bool) {
	if known, ok := structs.Load(t); ok {
		return known.([]structField), true
	}
	fields, isStruct := lookUp[[]structField](structKey(string(t)))
	if isStruct {
		structs.Store(t, fields)
	}
	return fields, isStruct
}

func (t goType) without(prefix string) (goType, bool) {
	rest, found := strings.CutPrefix(string(t), prefix)
	return goType(rest), found
}

// Name names the type in the library's errors.
func (t goType) Name() string { return string(t[strings.LastIndexByte(string(t), '.')+1:]) }

// field finds a field as a JSON decoder would: by its name, or else by its name in another case.
func (t goType) field(key string) (structField, error) {
	holder, _ := t.without("*")
	fields, isStruct := holder.fields()
	if !isStruct {
		return structField{}, fmt.Errorf("%q is in a value that has no named fields to merge", key)
	}
	i := slices.IndexFunc(fields, func(f structField) bool { return f.Name == key })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f structField) bool { return strings.EqualFold(f.Name, key) })
	}
	if i < 0 {
		return structField{}, fmt.Errorf("%s has no field %q", holder.Name(), key)
	}
	return fields[i], nil
}

func (f structField) meta() (meta strategicpatch.PatchMeta) {
	meta.SetPatchStrategies(strings.Split(f.Strategy, ","))
	meta.SetPatchMergeKey(f.MergeKey)
	return meta
}

// LookupPatchMetadataForStruct returns the rules for an object under a key.
func (t goType) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	field, err := t.field(key)
	if err != nil {
		return nil, strategicpatch.PatchMeta{}, err
	}
	return field.Type, field.meta(), nil
}

// LookupPatchMetadataForSlice returns the rules for a list under a key, and for its items.
func (t goType) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	field, err := t.field(key)
	if err != nil {
		return nil, strategicpatch.PatchMeta{}, err
	}
	list, isPointer := field.Type.without("*")
	items, isList := list.without("[]")
	switch {
	case isPointer: // the library takes any pointer for a list
	case !isList:
		return nil, strategicpatch.PatchMeta{}, fmt.Errorf("%q is not a list", key)
	case strings.HasPrefix(string(items), "[]"):
		return nil, strategicpatch.PatchMeta{}, errors.New("a list of lists cannot be merged")
	}
	return items, field.meta(), nil
}
