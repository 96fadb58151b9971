package builtin

import (
	"strings"
	"sync"
)

// Field is a field of a Go struct, as JSON has it. A type is spelt `[]T`, `*T`, as the name of a struct, or as a kind
// such as `int32`.
type Field struct {
	Name string
	Type string
	// Values is the type of a map's values, and is empty for any other field.
	Values string
	// MergeKey is the field that tells the items of a list apart, if it has one.
	MergeKey string
}

// StructOf returns the name of a kind's struct.
func StructOf(apiVersion, kind string) (string, bool) {
	record, found := kindOf(apiVersion, kind)
	return record.Struct, found
}

// Fields returns the fields of a struct, and false for any other type.
func Fields(name string) ([]Field, bool) {
	records, isStruct := goType(name).fields()
	fields := make([]Field, len(records))
	for i, record := range records {
		fields[i] = Field{Name: record.Name, Type: string(record.Type), Values: string(record.Values), MergeKey: record.MergeKey}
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
