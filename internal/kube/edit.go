package kube

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// editMembers passes each member of an object through edit, and drops those that come back Absent.
// If none changes it returns v itself, so that later comparisons need not look inside.
func editMembers(v document.Value, edit func(key string, value document.Value) document.Value) document.Value {
	var members []document.Member
	position := 0
	for key, value := range v.Members() {
		edited := edit(key, value)
		if members == nil && !document.Identical(edited, value) {
			members = copyMembers(v)
		}
		if members != nil {
			members[position].Value = edited
		}
		position++
	}
	if members == nil {
		return v
	}
	return document.NewObject(members...)
}

// editItems is editMembers for an array.
func editItems(v document.Value, edit func(index int, item document.Value) document.Value) document.Value {
	var items []document.Value
	for i, item := range v.Items() {
		edited := edit(i, item)
		if items == nil && !document.Identical(edited, item) {
			items = slices.Clone(v.Items())
		}
		if items != nil {
			items[i] = edited
		}
	}
	if items == nil {
		return v
	}
	return document.NewArray(slices.DeleteFunc(items, func(item document.Value) bool { return !item.Exists() })...)
}

// withMembers adds new members after those that an object has.
func withMembers(v document.Value, added []document.Member) document.Value {
	if len(added) == 0 {
		return v
	}
	return document.NewObject(append(copyMembers(v), added...)...)
}

func copyMembers(v document.Value) []document.Member {
	members := make([]document.Member, 0, v.Len())
	for key, value := range v.Members() {
		members = append(members, document.Field(key, value))
	}
	return members
}
