package document

import "slices"

// EditMembers passes each member of an object through edit, and drops those that come back Absent.
// If none changes, or v is no object, it returns v itself, so that later comparisons need not look inside.
func (v Value) EditMembers(edit func(key string, value Value) Value) Value {
	var members []Member
	position := 0
	for key, value := range v.Members() {
		edited := edit(key, value)
		if members == nil && !Identical(edited, value) {
			members = v.copyMembers()
		}
		if members != nil {
			members[position].Value = edited
		}
		position++
	}
	if members == nil {
		return v
	}
	return NewObject(members...).InPlaceOf(v)
}

// EditItems is EditMembers for an array.
func (v Value) EditItems(edit func(index int, item Value) Value) Value {
	var items []Value
	for i, item := range v.Items() {
		edited := edit(i, item)
		if items == nil && !Identical(edited, item) {
			items = slices.Clone(v.Items())
		}
		if items != nil {
			items[i] = edited
		}
	}
	if items == nil {
		return v
	}
	return NewArray(slices.DeleteFunc(items, func(item Value) bool { return !item.Exists() })...).InPlaceOf(v)
}

// WithNewMembers adds members after those that an object has. Their keys must be new.
func (v Value) WithNewMembers(added []Member) Value {
	if len(added) == 0 {
		return v
	}
	return NewObject(append(v.copyMembers(), added...)...).InPlaceOf(v)
}

func (v Value) copyMembers() []Member {
	members := make([]Member, 0, v.Len())
	for key, value := range v.Members() {
		members = append(members, Field(key, value))
	}
	return members
}
