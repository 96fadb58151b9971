package builtin

import (
	"strings"
	"sync"
)

// Field is a field of a Go struct, as JSON has it, with its patch tags. A type is spelt `[]T`, `*T`, as the name of a
// struct, or as a kind such as `int32`.
type Field struct {
	Name     string `json:"field"`
	Type     string `json:"type"`
	Values   string `json:"values,omitempty"` // the type of a map's values
	Strategy string `json:"strategy,omitempty"`
	MergeKey string `json:"key,omitempty"` // the field that tells the items of a list apart
}

// StructOf returns the name of a kind's struct.
func StructOf(apiVersion, kind string) (string, bool) {
	record, found := kindOf(apiVersion, kind)
	return record.Struct, found
}

var structs sync.Map // of []Field, by name

// Fields returns the fields of a struct, and false for any other type. Callers must not change the slice.
func Fields(name string) ([]Field, bool) {
	if known, ok := structs.Load(name); ok {
		return known.([]Field), true
	}
	fields, isStruct := lookUp[[]Field](structKey(name))
	if isStruct {
		structs.Store(name, fields)
	}
	return fields, isStruct
}

// HasGroup reports whether the group of an apiVersion is built in.
func HasGroup(apiVersion string) bool {
	group, _, isGrouped := strings.Cut(apiVersion, "/")
	if !isGrouped {
		return apiVersion != ""
	}
	return groups()[group]
}

var groups = sync.OnceValue(func() map[string]bool {
	found := map[string]bool{}
	for entry := range strings.SplitSeq(table, "\nkind ") {
		line, _, _ := strings.Cut(entry, "\n")
		if group, _, isGrouped := strings.Cut(line, "/"); isGrouped {
			found[group] = true
		}
	}
	return found
})
