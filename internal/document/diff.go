package document

import (
	"iter"
	"slices"
)

// Op is what a change does.
type Op string

// The operations. OpNone is a write that found its value already there.
const (
	OpAdd     Op = "add"
	OpReplace Op = "replace"
	OpRemove  Op = "remove"
	OpNone    Op = "none"
)

// Change is one difference between two documents. Before is Absent for an addition, After for a removal.
type Change struct {
	Path          Path
	Before, After Value
}

// Op says what the change does.
func (c Change) Op() Op {
	switch {
	case !c.Before.Exists():
		return OpAdd
	case !c.After.Exists():
		return OpRemove
	case Equal(c.Before, c.After):
		return OpNone
	default:
		return OpReplace
	}
}

// Diff yields the changes that, made in order as RFC 6902 would make them, turn before into after.
// It does not look inside the parts that the two share.
func Diff(before, after Value) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		differ(yield).values(make(Path, 0, 16), before, after)
	}
}

// differ is the consumer of the changes. Its methods return false once it wants no more.
type differ func(Change) bool

func (d differ) values(path Path, before, after Value) bool {
	switch {
	case Identical(before, after):
		return true
	case before.kind == Object && after.kind == Object:
		return d.objects(path, before, after)
	case before.kind == Array && after.kind == Array:
		return d.arrays(path, before.Items(), after.Items())
	default:
		return Equal(before, after) || d(Change{Path: slices.Clone(path), Before: before, After: after})
	}
}

func (d differ) objects(path Path, before, after Value) bool {
	for i, old := range before.open().members {
		if old.Value.Exists() && !d.values(append(path, Key(old.Key)), old.Value, after.getNear(i, old.Key)) {
			return false
		}
	}
	for i, added := range after.open().members {
		if added.Value.Exists() && !before.getNear(i, added.Key).Exists() && !d.values(append(path, Key(added.Key)), Value{}, added.Value) {
			return false
		}
	}
	return true
}

// arrays compares by position, after setting aside a common end, so that one item put in or taken out
// is one change.
func (d differ) arrays(path Path, before, after []Value) bool {
	for len(before) != len(after) && min(len(before), len(after)) > 0 && Equal(before[len(before)-1], after[len(after)-1]) {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	for i, item := range after {
		var old Value
		if i < len(before) {
			old = before[i]
		}
		if !d.values(append(path, Index(i)), old, item) {
			return false
		}
	}
	for i := len(before) - 1; i >= len(after); i-- {
		if !d.values(append(path, Index(i)), before[i], Value{}) {
			return false
		}
	}
	return true
}

// Patch writes the RFC 6902 patch that turns before into after.
func (w *Writer) Patch(before, after Value) *Writer {
	w.Open('[')
	for change := range Diff(before, after) {
		w.Open('{').Key("op").String(string(change.Op())).Key("path").String(change.Path.Pointer())
		w.OptionalValue("value", change.After).Close('}')
		if w.full {
			break
		}
	}
	return w.Close(']')
}
