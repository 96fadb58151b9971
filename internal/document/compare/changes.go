package compare

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The operations that a comparison has beside those of a write.
const (
	// OpMove is a paired item that changed its place among the others.
	OpMove document.Op = "move"
	// OpTest is RFC 6902's test.
	OpTest document.Op = "test"
)

// Change is one difference, for a person to read.
type Change struct {
	Op document.Op
	// Field is a field path, with a selector for an item that is paired by key. An index in it is the item's
	// in the old list, unless the item is new.
	Field string
	// From and To are the place in the old document and in the new. Where only one of them has the value, both
	// end in the segment that it has there.
	From, To document.Path
	// Before is Absent for an addition, After for a removal, and both for a move.
	Before, After document.Value
}

// WriteMembers writes the change into an open object, with its secrets hidden.
func (c Change) WriteMembers(w *document.Writer) {
	w.Key("op").Word(string(c.Op)).Key("path").String(c.Field)
	w.OptionalValue("before", c.Before.Redacted()).OptionalValue("after", c.After.Redacted())
	if c.Op == document.OpReplace && !c.Before.HoldsSecret() && !c.After.HoldsSecret() && readAlike(c.Before, c.After) {
		w.Key("beforeText").String(Spell(c.Before)).Key("afterText").String(Spell(c.After))
	}
}

// readAlike reports whether two values that differ are the same in JSON.
func readAlike(a, b document.Value) bool {
	return a.Kind() == b.Kind() && a.Size() == b.Size() && a.String() == b.String() || a.IsNumber() && document.Equal(a, b)
}

// Spell returns a value as a report shows it on one line: as JSON, but for its own tag and spelling.
func Spell(v document.Value) string {
	v = v.Redacted()
	text := v.String()
	if !v.IsContainer() && v.Kind() != document.String {
		text = v.Spelling()
	}
	return strings.TrimPrefix(v.Tag()+" "+text, " ")
}

// Changes yields the differences in the order of the old document, with the additions to an object or a list after
// its other changes.
func (d *Delta) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) { d.changes(nil, nil, nil, yield) }
}

// List returns Changes, and pays for keeping them.
func (d *Delta) List(budget *limit.Budget) ([]Change, error) {
	var changes []Change
	for change := range d.Changes() {
		if err := cmp.Or(budget.Charge(limit.ListedChange, 1), budget.Charge(limit.ChangePathByte, len(change.Field))); err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (d *Delta) changes(field fieldPath, from, to document.Path, yield func(Change) bool) bool {
	isSecret := d.before.IsSecret() || d.after.IsSecret() // it changes as a whole, since its keys are secret too
	if d.replaced || isSecret && !d.Equal() {
		change := Change{Op: d.op(), Field: field.String(), From: slices.Clone(from), To: slices.Clone(to), Before: d.before, After: d.after}
		if !d.replaced && d.before.Len() > 0 { // it may have had those keys already
			change.Before = d.before.MadeFrom(d.after)
		}
		return yield(change)
	}
	for i := range d.parts {
		p := &d.parts[i]
		field := append(field, level{Segment: p.from, pairs: d.items, item: p.before.Or(p.after)}) // siblings share the array
		from, to := append(from, p.from), append(to, p.to)
		if p.moved && !yield(Change{Op: OpMove, Field: field.String(), From: slices.Clone(from), To: slices.Clone(to)}) {
			return false
		}
		if !p.changes(field, from, to, yield) {
			return false
		}
	}
	return true
}

func (d *Delta) op() document.Op {
	switch {
	case !d.before.Exists():
		return document.OpAdd
	case !d.after.Exists():
		return document.OpRemove
	default:
		return document.OpReplace
	}
}

// fieldPath is a path that knows the items on its way.
type fieldPath []level

type level struct {
	document.Segment
	pairs    *pairing // nil for a key
	item     document.Value
	inSecret bool
}

func (f fieldPath) plain() document.Path {
	path := make(document.Path, len(f))
	for i, l := range f {
		path[i] = l.Segment
	}
	return path
}

func (f fieldPath) String() string {
	var text []byte
	for i, l := range f {
		if selector := l.selector(); selector != "" && i > 0 { // a field path cannot start with one
			text = append(text, selector...)
			continue
		}
		segment := document.Path{l.Segment}.String()
		if i > 0 && segment[0] != '[' {
			text = append(text, '.')
		}
		text = append(text, segment...)
	}
	return string(text)
}

// selector returns "" for an item whose key is secret, or is one that no selector can spell.
func (l level) selector() string {
	if l.pairs == nil || l.pairs.selector == "" {
		return ""
	}
	key := l.pairs.selector
	value := l.item.Get(key)
	text := value.Spelling()
	if value.Tag() != "" {
		text = value.Tag() + " " + text
	}
	if value.IsSecret() || strings.ContainsAny(key, `[]='"`) || strings.ContainsAny(text, `[]'"`) {
		return ""
	}
	return ".[" + key + "=" + text + "]"
}
