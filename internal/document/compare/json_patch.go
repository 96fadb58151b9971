package compare

import (
	"iter"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Operation is one of RFC 6902's. Its indexes count the items as the operations before it have left them.
// Before is what it replaces or removes, and After what it writes or tests for.
type Operation struct {
	document.Change
	Op   document.Op
	From document.Path // of a move
}

// Operations yields a JSON Patch that turns the old value into the new. With tests, it first tests each value that
// it replaces or removes, and the keys of each item that it enters or moves.
func (d *Delta) Operations(tests bool) iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		w := patchWalk{tests: tests, yield: yield}
		w.value(make(document.Path, 0, usualDepth), d)
	}
}

// WriteJSONPatch writes Operations as JSON.
func (d *Delta) WriteJSONPatch(w *document.Writer, tests bool) {
	w.Open('[')
	for o := range d.Operations(tests) {
		w.Open('{').Key("op").Word(string(o.Op))
		if o.Op == OpMove {
			w.Key("from").String(o.From.Pointer()).Key("path").String(o.Path.Pointer())
		} else {
			w.Key("path").String(o.Path.Pointer()).OptionalValue("value", o.After)
		}
		if w.Close('}').Overflowed() {
			break
		}
	}
	w.Close(']')
}

// Written yields each value that a patch has to write.
func (d *Delta) Written() iter.Seq[document.Value] {
	return func(yield func(document.Value) bool) { d.written(yield) }
}

func (d *Delta) written(yield func(document.Value) bool) bool {
	if d.replaced {
		return yield(d.after)
	}
	return !slices.ContainsFunc(d.parts, func(p part) bool { return !p.written(yield) })
}

// JSONPatch returns Operations, with their tests, as a document.
func (d *Delta) JSONPatch(limits *limit.Limits) (document.Value, error) {
	w := document.NewWriter(nil, limits.ReplyBytes())
	if d.WriteJSONPatch(w, true); w.Overflowed() {
		return document.Value{}, limits.ReplyTooLarge()
	}
	return document.FromWriter(w), nil
}

type patchWalk struct {
	tests   bool
	yield   func(Operation) bool
	stopped bool
}

func (w *patchWalk) emit(op document.Op, from, path document.Path, before, after document.Value) {
	if !w.stopped {
		change := document.Change{Path: slices.Clone(path), Before: before, After: after}
		w.stopped = !w.yield(Operation{Op: op, From: from, Change: change})
	}
}

func (w *patchWalk) test(path document.Path, value document.Value) {
	if w.tests && value.Exists() {
		w.emit(OpTest, nil, path, document.Value{}, value)
	}
}

func (w *patchWalk) testKeys(path document.Path, item document.Value, keys []string) {
	for _, key := range keys {
		w.test(append(path, document.Key(key)), item.Get(key))
	}
}

func (w *patchWalk) value(path document.Path, d *Delta) {
	switch {
	case w.stopped:
	case d.replaced:
		w.test(path, d.before)
		w.emit(d.op(), nil, path, d.before, d.after)
	case d.items != nil:
		w.list(path, d)
	default:
		for i := range d.parts {
			w.value(append(path, d.parts[i].from), &d.parts[i].Delta)
		}
	}
}

// list edits the first items, which stay where they are. It then removes from the end, moves and adds from the
// start, and edits the other items where they have come to stand.
func (w *patchWalk) list(path document.Path, d *Delta) {
	staying := 0
	for staying < len(d.items.to) && d.items.to[staying] == staying && !d.items.isMoved(staying) {
		staying++
	}
	w.editItems(path, d, func(index int) bool { return index < staying })
	for i := len(d.parts) - 1; i >= 0; i-- {
		if p := &d.parts[i]; !p.after.Exists() {
			w.value(append(path, p.from), &p.Delta)
		}
	}
	w.arrange(path, d.items, d.before.Items(), d.after.Items())
	w.editItems(path, d, func(index int) bool { return index >= staying })
}

func (w *patchWalk) editItems(path document.Path, d *Delta, isWanted func(index int) bool) {
	for i := range d.parts {
		if p := &d.parts[i]; p.before.Exists() && p.after.Exists() && !p.Equal() && isWanted(p.to.Index) {
			w.testKeys(append(path, p.to), p.before, d.items.keys)
			w.value(append(path, p.to), &p.Delta)
		}
	}
}

// arrange puts each new or moved item behind the last item before it that stays where it is.
func (w *patchWalk) arrange(path document.Path, pairs *pairing, before, after []document.Value) {
	// Slot 0 is the start of the list, and slot i+1 holds the old item i and whatever has been put behind it.
	slots := make(tally, len(pairs.to)+1)
	for i, j := range pairs.to {
		if j != none {
			slots.add(i+1, 1)
		}
	}
	behind := 0
	for j, i := range pairs.from {
		if i != none && !pairs.isMoved(i) {
			behind = i + 1
			continue
		}
		if i == none {
			w.emit(document.OpAdd, nil, append(path, document.Index(slots.upTo(behind))), document.Value{}, after[j])
		} else if !w.stopped {
			from := append(slices.Clone(path), document.Index(slots.upTo(i)))
			slots.add(i+1, -1)
			w.testKeys(from, before[i], pairs.keys)
			w.emit(OpMove, from, append(path, document.Index(slots.upTo(behind))), document.Value{}, document.Value{})
		}
		slots.add(behind, 1)
	}
}

// tally is a Fenwick tree: it sums the first slots of a row in logarithmic time.
type tally []int

func (t tally) add(slot, count int) {
	for ; slot < len(t); slot |= slot + 1 {
		t[slot] += count
	}
}

// upTo includes the slot.
func (t tally) upTo(slot int) int {
	sum := 0
	for ; slot >= 0; slot = slot&(slot+1) - 1 {
		sum += t[slot]
	}
	return sum
}
