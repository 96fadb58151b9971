package apply

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// role is the part that a document plays in an apply, which decides how closely it must fit its type.
type role string

const (
	// A configuration must fit exactly.
	roleConfig role = "the configuration"
	// A live object may repeat a list's key, and may have fields that its cluster knows and our schema does not.
	roleLive role = "the live object"
	// An object seen through another version of its kind loses whatever that version cannot hold.
	roleConverted role = "the converted object"
)

// checked is a document that has been checked against its type.
type checked struct {
	declared     document.Value // the part of it that the type declares
	hasEmptyList bool           // of those that merge
}

func checkType(budget *limit.Budget, t *mergeType, doc document.Value, as role) (checked, error) {
	if err := budget.Charge(limit.AppliedValue, doc.Count()); err != nil {
		return checked{}, err
	}
	c := typeChecker{role: as, path: make(document.Path, 0, 16)}
	c.declared = c.value(t, doc)
	if err := c.faults.Err(); err != nil {
		return checked{}, err
	}
	return c.checked, cmp.Or(budget.Charge(limit.AppliedItemStep, c.itemSteps), budget.Work(doc.Size()))
}

type typeChecker struct {
	checked
	role       role
	path       document.Path
	itemSteps  int
	mismatches int
	faults     fault.List
}

func (c *typeChecker) value(t *mergeType, v document.Value) document.Value {
	switch {
	case t.takesAnything():
		return v
	case !t.allows(v.Kind()):
		return c.mismatch(func() string { return fmt.Sprintf("must be %s, not %s", t.phrase(), v.Kind()) })
	case v.Kind() == document.Object:
		return v.EditMembers(func(key string, member document.Value) document.Value { return c.member(t, key, member) })
	case v.Kind() == document.Array:
		return c.list(t, v)
	default:
		return v
	}
}

func (c *typeChecker) member(object *mergeType, key string, v document.Value) document.Value {
	c.enter(document.Key(key))
	defer c.leave()
	if t := object.field(key); t != nil {
		return c.value(t, v)
	}
	if c.role != roleConfig {
		return document.Value{}
	}
	return c.mismatch(func() string {
		return "is not a field of this kind" + spelling.Hint(key, slices.Values(slices.Sorted(maps.Keys(object.fields))))
	})
}

func (c *typeChecker) list(t *mergeType, list document.Value) document.Value {
	if t.mergesItems() {
		c.itemSteps += list.Len() * bits.Len(uint(list.Len()))
		c.hasEmptyList = c.hasEmptyList || list.Len() == 0
	}
	seen := map[itemID]int{}
	return list.EditItems(func(i int, item document.Value) document.Value {
		c.enter(document.Index(i))
		defer c.leave()
		if t.mergesItems() && !t.identifies(item) {
			return c.mismatch(func() string { return "must be " + t.identityPhrase() })
		}
		if t.mergesItems() && c.role == roleConfig {
			id := t.idOf(item)
			if earlier, repeated := seen[id]; repeated {
				return c.mismatch(func() string { return fmt.Sprintf("has the same key as item %d", earlier) })
			}
			seen[id] = i
		}
		return c.value(t.items, item)
	})
}

func (c *typeChecker) enter(segment document.Segment) { c.path = append(c.path, segment) }
func (c *typeChecker) leave()                         { c.path = c.path[:len(c.path)-1] }

// mismatch reports the value at the current path, and returns Absent to stand in for it.
func (c *typeChecker) mismatch(why func() string) document.Value {
	c.mismatches++
	if c.role != roleConverted && c.mismatches <= fault.MaxFaults {
		c.faults.Add(fault.Failed("in %s, %.300s %s", c.role, c.path, why()))
	}
	return document.Value{}
}
