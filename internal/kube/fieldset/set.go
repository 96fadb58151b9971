// Package fieldset holds the sets of fields that managedFields records.
//
// structured-merge-diff has such a set too. It takes each field by its whole path from the root, which would be half
// the cost of a render. A Set is built a container at a time, and its operations share what they leave alone.
package fieldset

import (
	"iter"
	"slices"
)

// Set is a tree of fields, in the order in which an API server writes them. It never changes, and nil is the empty set.
type Set []Field

// Field is one element of a Set, which is in the set itself, or leads to others that are, or both.
type Field struct {
	Element
	IsMember bool
	Below    Set
}

func (f Field) isEmpty() bool { return !f.IsMember && len(f.Below) == 0 }

// Of returns the set of some fields, which may be in any order and may repeat. It takes over the slice.
func Of(fields []Field) Set {
	slices.SortFunc(fields, func(a, b Field) int { return a.Compare(b.Element) })
	set := fields[:0]
	for len(fields) > 0 {
		count := 1
		for count < len(fields) && fields[count].Compare(fields[0].Element) == 0 {
			count++
		}
		if field := join(fields[:count]); !field.isEmpty() {
			set = append(set, field)
		}
		fields = fields[count:]
	}
	return set
}

// join makes one field of those with the same element.
func join(fields []Field) Field {
	if len(fields) == 1 {
		return fields[0]
	}
	joined := Field{Element: fields[0].Element}
	for _, field := range fields {
		joined.IsMember = joined.IsMember || field.IsMember
		joined.Below = append(joined.Below, field.Below...)
	}
	joined.Below = Of(joined.Below)
	return joined
}

// Get returns what the set has for an element, which is the zero Field if it has nothing.
func (s Set) Get(element Element) Field {
	i, found := slices.BinarySearchFunc(s, element, func(f Field, e Element) int { return f.Compare(e) })
	if !found {
		return Field{}
	}
	return s[i]
}

// Equal reports whether two sets have the same members.
func (s Set) Equal(other Set) bool {
	return slices.EqualFunc(s, other, func(a, b Field) bool {
		return a.Compare(b.Element) == 0 && a.IsMember == b.IsMember && a.Below.Equal(b.Below)
	})
}

// Union returns the members of either set.
func (s Set) Union(other Set) Set {
	return combine(s, other, func(inLeft, inRight bool) bool { return inLeft || inRight })
}

// Intersection returns the members of both sets.
func (s Set) Intersection(other Set) Set {
	return combine(s, other, func(inLeft, inRight bool) bool { return inLeft && inRight })
}

// Difference returns the members of s that other lacks. What is below a member of other stays.
func (s Set) Difference(other Set) Set {
	return combine(s, other, func(inLeft, inRight bool) bool { return inLeft && !inRight })
}

func combine(left, right Set, keep func(inLeft, inRight bool) bool) Set {
	switch {
	case len(right) == 0 && keep(true, false):
		return left
	case len(left) == 0 && keep(false, true):
		return right
	case len(left) == 0 || len(right) == 0:
		return nil
	}
	var combined Set
	for len(left) > 0 || len(right) > 0 {
		var a, b, field Field
		order := compareFirst(left, right)
		if order <= 0 {
			a, left = left[0], left[1:]
			field.Element = a.Element
		}
		if order >= 0 {
			b, right = right[0], right[1:]
			field.Element = b.Element
		}
		field.IsMember = keep(a.IsMember, b.IsMember)
		field.Below = combine(a.Below, b.Below, keep)
		if !field.isEmpty() {
			combined = append(combined, field)
		}
	}
	return combined
}

// compareFirst compares the first elements of two sets. That of an empty set comes last.
func compareFirst(left, right Set) int {
	switch {
	case len(left) == 0:
		return 1
	case len(right) == 0:
		return -1
	default:
		return left[0].Compare(right[0].Element)
	}
}

// Paths yields the path of each member, those of one container before any below it. A path is valid until the next.
func (s Set) Paths() iter.Seq[Path] {
	return func(yield func(Path) bool) { s.yieldPaths(nil, yield) }
}

func (s Set) yieldPaths(above Path, yield func(Path) bool) bool {
	for _, field := range s {
		if field.IsMember && !yield(append(above, field.Element)) {
			return false
		}
	}
	for _, field := range s {
		if len(field.Below) > 0 && !field.Below.yieldPaths(append(above, field.Element), yield) {
			return false
		}
	}
	return true
}
