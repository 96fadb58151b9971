package apply

import (
	"fmt"
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/spelling"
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

// structured-merge-diff cannot be stopped, so its work is weighed first. It walks from the root to record
// each field, and keeps the items of a list in sorted slices, where each new one moves the others.
const (
	weightPerAllowedItem = 4
	itemMovesPerWeight   = 128
)

// fitted is a document that has been checked against its type.
type fitted struct {
	declared     document.Value // the part of it that the type declares
	hasEmptyList bool           // of those that merge
}

func fit(budget *limit.Budget, t *mergeType, doc document.Value, as role) (fitted, error) {
	f := fitting{role: as, path: make(document.Path, 0, 16)}
	f.declared = f.value(t, doc)
	if err := f.faults.Err(); err != nil {
		return fitted{}, err
	}
	if f.weight > weightPerAllowedItem*budget.Items {
		return fitted{}, limit.Exceeded("max-items", "%s has too many fields or too long a merged list for an apply under the limit of %d", as, budget.Items)
	}
	return f.fitted, budget.Work(doc.Size())
}

type fitting struct {
	fitted
	role    role
	path    document.Path
	weight  int
	misfits int
	faults  fault.List
}

func (f *fitting) value(t *mergeType, v document.Value) document.Value {
	f.weight += len(f.path)
	switch {
	case t.takesAnything():
		f.weight += v.Count() * (len(f.path) + v.Depth()) / 2
		return v
	case !t.allows(v.Kind()):
		return f.misfit(func() string { return fmt.Sprintf("must be %s, not %s", t.phrase(), v.Kind()) })
	case v.Kind() == document.Object:
		return v.EditMembers(func(key string, member document.Value) document.Value { return f.member(t, key, member) })
	case v.Kind() == document.Array:
		return f.list(t, v)
	default:
		return v
	}
}

func (f *fitting) member(object *mergeType, key string, v document.Value) document.Value {
	f.enter(document.Key(key))
	defer f.leave()
	if t := object.field(key); t != nil {
		return f.value(t, v)
	}
	if f.role != roleConfig {
		return document.Value{}
	}
	return f.misfit(func() string {
		return "is not a field of this kind" + spelling.Hint(key, slices.Values(slices.Sorted(maps.Keys(object.fields))))
	})
}

func (f *fitting) list(t *mergeType, list document.Value) document.Value {
	if t.mergesItems() {
		f.weight += list.Len() * list.Len() / itemMovesPerWeight
		f.hasEmptyList = f.hasEmptyList || list.Len() == 0
	}
	seen := map[itemID]int{}
	return list.EditItems(func(i int, item document.Value) document.Value {
		f.enter(document.Index(i))
		defer f.leave()
		if t.mergesItems() && !t.identifies(item) {
			return f.misfit(func() string { return "must be " + t.identityPhrase() })
		}
		if t.mergesItems() && f.role == roleConfig {
			id := t.idOf(item)
			if earlier, repeated := seen[id]; repeated {
				return f.misfit(func() string { return fmt.Sprintf("has the same key as item %d", earlier) })
			}
			seen[id] = i
		}
		return f.value(t.items, item)
	})

}

func (f *fitting) enter(segment document.Segment) { f.path = append(f.path, segment) }
func (f *fitting) leave()                         { f.path = f.path[:len(f.path)-1] }

// misfit reports the value at the current path, and returns Absent to stand in for it.
func (f *fitting) misfit(why func() string) document.Value {
	if f.misfits++; f.role != roleConverted && f.misfits <= fault.MaxFaults {
		f.faults.Add(fault.Failed("in %s, %.300s %s", f.role, f.path, why()))
	}
	return document.Value{}
}
