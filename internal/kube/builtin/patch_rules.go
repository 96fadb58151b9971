package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

// PatchRules returns the rules by which a strategic merge patch merges a kind.
func PatchRules(apiVersion, kind string) (strategicpatch.LookupPatchMeta, bool) {
	record, found := kindOf(apiVersion, kind)
	return goType(record.Struct), found
}

// goType is a type of k8s.io/api, spelt as in Field. It answers as strategicpatch does by reflection on the type itself.
type goType string

// Name names the type in the library's errors.
func (t goType) Name() string { return string(t[strings.LastIndexByte(string(t), '.')+1:]) }

// field finds a field as a JSON decoder would: by its name, or else by its name in another case.
func (t goType) field(key string) (Field, error) {
	fields, isStruct := Fields(strings.TrimPrefix(string(t), "*"))
	if !isStruct {
		return Field{}, fmt.Errorf("%q is in a value that has no named fields to merge", key)
	}
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == key })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, key) })
	}
	if i < 0 {
		return Field{}, fmt.Errorf("%s has no field %q", t.Name(), key)
	}
	return fields[i], nil
}

func (f Field) meta() (meta strategicpatch.PatchMeta) {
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
	return goType(field.Type), field.meta(), nil
}

// LookupPatchMetadataForSlice returns the rules for a list under a key, and for its items.
func (t goType) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	field, err := t.field(key)
	if err != nil {
		return nil, strategicpatch.PatchMeta{}, err
	}
	list, isPointer := strings.CutPrefix(field.Type, "*")
	items, isList := strings.CutPrefix(list, "[]")
	switch {
	case isPointer: // the library takes any pointer for a list
	case !isList:
		return nil, strategicpatch.PatchMeta{}, fmt.Errorf("%q is not a list", key)
	case strings.HasPrefix(items, "[]"):
		return nil, strategicpatch.PatchMeta{}, errors.New("a list of lists cannot be merged")
	}
	return goType(items), field.meta(), nil
}
