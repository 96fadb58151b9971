// Package guard decides whether a change to a document keeps to allowWrites and denyWrites. It looks only at the
// document before and after, so it does not matter how the change was made.
package guard

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Guard is a list of allowed paths, a list of denied ones, or both. It is immutable.
type Guard struct {
	allowed *node // nil if every path is allowed
	denied  *node // nil if none is denied
	pointer string
	paths   []Path
}

// Path is an item of either list.
type Path struct {
	fieldpath.Path
	Pointer string
}

// Paths returns the items of both lists. Callers must not change the slice.
func (g *Guard) Paths() []Path { return g.paths }

// Names reports whether a path starts at a key. The guard may be nil.
func (g *Guard) Names(key string) bool {
	return g != nil && slices.ContainsFunc(g.paths, func(path Path) bool { return path.StartsAt(key) })
}

// spells reports whether any level of any path is a key.
func (g *Guard) spells(key string) bool {
	isKey := func(segment fieldpath.Segment) bool { return segment.Key == key }
	return slices.ContainsFunc(g.paths, func(path Path) bool { return slices.ContainsFunc(path.Segments(), isKey) })
}

// Pointers returns those of the lists that the guard has.
func (g *Guard) Pointers() []string {
	var pointers []string
	if g.allowed != nil {
		pointers = append(pointers, g.pointer+allowField)
	}
	if g.denied != nil {
		pointers = append(pointers, g.pointer+denyField)
	}
	return pointers
}

// Compile takes the two lists of the object at pointer. Either may be Absent or null; an empty allow list allows
// nothing. The guard is nil if there is nothing to enforce.
func Compile(budget *limit.Budget, allow, deny document.Value, pointer string) (*Guard, error) {
	if deny.Kind() == document.Array && deny.Len() == 0 {
		deny = document.Value{}
	}
	if !allow.IsSet() && !deny.IsSet() {
		return nil, nil
	}
	g := &Guard{pointer: pointer}
	var faults fault.List
	g.allowed = g.compileList(budget, allow, allowField, &faults)
	g.denied = g.compileList(budget, deny, denyField, &faults)
	return g, faults.Err()
}

const (
	allowField = "/allowWrites"
	denyField  = "/denyWrites"
)

func (g *Guard) compileList(budget *limit.Budget, list document.Value, field string, faults *fault.List) *node {
	if !list.IsSet() {
		return nil
	}
	pointer := g.pointer + field
	if list.Kind() != document.Array {
		faults.Add(fault.Invalid(pointer, "a guard is an array of field paths, not %s", list.Kind()))
	}
	root := &node{}
	for i, text := range list.Items() {
		itemPointer := pointer + "/" + strconv.Itoa(i)
		path, err := parsePath(budget, text.Str())
		faults.AddUnder(itemPointer, err)
		if faults.Ended() {
			break
		}
		if err == nil {
			root.add(path.Segments(), field == denyField)
			if nested, ok := withoutSlashes(path, budget.Limits); ok && field == denyField {
				faults.AddUnder(itemPointer, budget.Charge(limit.GuardLevel, len(nested.Segments())))
				root.add(nested.Segments(), true)
			}
			g.paths = append(g.paths, Path{Path: path, Pointer: itemPointer})
		}
	}
	return root
}

func parsePath(budget *limit.Budget, text string) (fieldpath.Path, error) {
	path, err := fieldpath.ParseStrict(text, budget.Limits)
	if err != nil {
		return path, err
	}
	// Each of these mistakes names a key or an item that no document has, and so would deny nothing.
	if err := path.CheckSyntax(budget, document.Value{}); err != nil {
		return path, fault.Invalid("", "%v", err)
	}
	for i, segment := range path.Segments() {
		if meant, ok := path.WithSelectorAt(i); ok {
			return path, fault.Invalid("", "a selector needs a dot before it, as in %.200s; put quotes around a key that holds =", meant)
		}
		if segment.Selector != nil && segment.Selector.LooksLikePattern() {
			return path, fault.Invalid("", "in %.200s, a selector takes no pattern; write [*] for every item, or put quotes around a text that holds *", path)
		}
	}
	return path, budget.Charge(limit.GuardLevel, len(path.Segments()))
}

// Check returns a forbidden_write unless the guard lets Before become After. The change's Path is where the two
// stand in a larger document; it only starts the paths that are reported.
func (g *Guard) Check(budget *limit.Budget, change document.Change) error {
	if err := g.CheckDenied(budget, change); err != nil {
		return err
	}
	return g.CheckAllowed(budget, change)
}

// CheckAllowed is Check for the allowed paths alone.
func (g *Guard) CheckAllowed(budget *limit.Budget, change document.Change) error {
	if g.allowed == nil {
		return nil
	}
	c := g.newComparison(budget, change, "is not among the paths that %s allows", allowField)
	return c.finish(c.allowed(change, nodes{g.allowed}))
}

// CheckDenied is Check for the denied paths alone.
func (g *Guard) CheckDenied(budget *limit.Budget, change document.Change) error {
	if g.denied == nil {
		return nil
	}
	c := g.newComparison(budget, change, "is among the paths that %s denies", denyField)
	return c.finish(c.denied(change, g.denied))
}

// AllowsAnyWriteAt reports whether every write at a path of a document passes Check, as far as the keys of the path tell.
func (g *Guard) AllowsAnyWriteAt(budget *limit.Budget, root document.Value, path document.Path) (bool, error) {
	allowed := listOf(g.allowed)
	denied := listOf(g.denied)
	isAllowed := g.allowed == nil
	meter := limit.Meter{Budget: budget, Cost: limit.GuardedValue}
	at := root
	for _, segment := range path {
		if isAllowed && len(denied) == 0 {
			break
		}
		// A write in an array may move items, and one through a scalar replaces it.
		if segment.IsIndex() || at.Exists() && at.Kind() != document.Object {
			return false, meter.Flush()
		}
		if err := meter.Add(len(allowed) + len(denied)); err != nil {
			return false, err
		}
		allowed = allowed.underKey(segment.Key)
		denied = denied.deniedUnderKey(segment.Key)
		if denied.anyEnds() {
			return false, meter.Flush()
		}
		isAllowed = isAllowed || allowed.anyEnds()
		at = at.Child(segment)
	}
	return isAllowed && len(denied) == 0, meter.Flush()
}
