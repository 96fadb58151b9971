package engine

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A merge may rewrite a place without undoing it, and thousands may follow. Only the first few are examined.
const laterWritesExamined = 4

// Writes finds the writes that a later step undoes, by writing at or above them. Changing one field of an object that
// an earlier step wrote is refining, not undoing. It keeps its own record, since the trace may drop any part of its.
type Writes struct {
	list []notedWrite
	kept int             // how many the last sweep left
	told map[writer]bool // the steps of which a write is known to be undone
}

type notedWrite struct {
	trace.Write
	by        writer
	takesAway bool // it replaces or removes a value that its step had not read first, as a move does
	isMoved   bool // the value is the target's own, and a later change to it undoes nothing
}

// writer is a step at work on one resource. A step of a patch set has one pointer wherever it is used.
type writer struct{ step, resource string }

type place struct {
	document     trace.Role
	within, text string
}

func placeOf(w *trace.Write) place { return place{w.Document, w.Within, w.Text} }

// emptied returns no writes, in the memory of these unless it is large.
func (w *Writes) emptied() Writes {
	const mostKeptWrites = 1024
	if cap(w.list) > mostKeptWrites {
		return Writes{}
	}
	clear(w.list)
	return Writes{list: w.list[:0]}
}

// All yields the writes that may still stand, each with the pointer of its step.
func (w *Writes) All() iter.Seq2[string, *trace.Write] {
	return func(yield func(string, *trace.Write) bool) {
		for i := range w.list {
			if !yield(w.list[i].by.step, &w.list[i].Write) {
				return
			}
		}
	}
}

// noteRead remembers the last few fields that the running step has read.
func (r *Run) noteRead(read *trace.Read) {
	const remembered = 64
	if len(r.reads) == 2*remembered {
		r.reads = slices.Delete(r.reads, 0, remembered)
	}
	r.reads = append(r.reads, place{read.Document, read.Within, read.Path})
}

func (e *execution) noteWrite(write *trace.Write) {
	if list := e.writes.list; len(list) == cap(list) {
		const bytesPerWrite = 320 // with the room that append adds
		e.budget.Stop(e.budget.Reserve(len(list) * bytesPerWrite))
	}
	if e.budget.Err() != nil {
		return
	}
	e.writes.list = append(e.writes.list, notedWrite{})
	noted := &e.writes.list[len(e.writes.list)-1]
	noted.Write = *write
	noted.by = writer{e.entry.Step.Pointer, e.scope.Resource}
	noted.isMoved = e.entry.Step.Type == moveType
	if write.Op == document.OpReplace || write.Op == document.OpRemove {
		noted.takesAway = !slices.Contains(e.reads, placeOf(write))
	}
	if shared := e.scope.SourceWrites; shared != nil && write.Document == trace.Source {
		shared.list = append(shared.list, *noted)
	}
}

// sweep keeps a long run from holding more than about two writes for each place.
func (w *Writes) sweep(budget *limit.Budget, warnings *fault.Diagnostics) error {
	const fewWrites = 4096
	if w == nil || len(w.list) < fewWrites+2*w.kept {
		return nil
	}
	if err := w.WarnOfOverwrites(budget, warnings); err != nil {
		return err
	}
	last := make(map[place]int, len(w.list))
	for i := range w.list {
		last[placeOf(&w.list[i].Write)] = i
	}
	kept := w.list[:0]
	for i, write := range w.list {
		if last[placeOf(&write.Write)] == i {
			write.takesAway = false // what it undid has been told
			kept = append(kept, write)
		}
	}
	w.list, w.kept = kept, len(kept)
	return nil
}

// WarnOfOverwrites adds a warning for each write that has been undone.
func (w *Writes) WarnOfOverwrites(budget *limit.Budget, warnings *fault.Diagnostics) error {
	takers := w.takers()
	for i := 0; i < len(w.list) && len(takers) > 0; i++ {
		write := &w.list[i]
		if err := budget.Work(write.After.Size()); err != nil {
			return err
		}
		if w.told[write.by] {
			continue
		}
		if later := w.findUndoing(takers, i); later != nil {
			if w.told == nil {
				w.told = map[writer]bool{}
			}
			w.told[write.by] = true
			warnings.Add(fault.Warning(fault.Overwritten, later.by.step,
				"this step undoes what %s wrote to %s", fault.Writer(write.by.step), describeWrite(&write.Write)))
		}
	}
	return nil
}

func describeWrite(c *trace.Write) string {
	if c.Text == "" {
		return "the " + c.Document.String()
	}
	return fmt.Sprintf("%.200s of the %s", c.Text, c.Document)
}

// taker is a write that took a value away.
type taker struct {
	place
	position int
}

func (t taker) compare(other taker) int {
	return cmp.Or(strings.Compare(t.text, other.text), strings.Compare(t.within, other.within),
		cmp.Compare(t.document, other.document), cmp.Compare(t.position, other.position))
}

// takers are sorted by place, and then by position. They start after the first write that another step could undo.
func (w *Writes) takers() (takers []taker) {
	first := 0
	for first < len(w.list) && !w.list[first].mayBeUndone() {
		first++
	}
	hasEarlierStep := false
	for i := first; i < len(w.list); i++ {
		write := &w.list[i]
		hasEarlierStep = hasEarlierStep || write.by != w.list[first].by
		if !write.takesAway || !hasEarlierStep {
			continue
		}
		if takers == nil {
			takers = make([]taker, 0, len(w.list)-i)
		}
		takers = append(takers, taker{placeOf(&write.Write), i})
	}
	slices.SortFunc(takers, taker.compare)
	return takers
}

func (n *notedWrite) mayBeUndone() bool { return n.After.Exists() && !n.isMoved }

func (w *Writes) findUndoing(takers []taker, position int) *notedWrite {
	write := &w.list[position]
	if !write.mayBeUndone() {
		return nil
	}
	for end := len(write.Text); end >= 0; end-- {
		if end > 0 && end < len(write.Text) && write.Text[end] != '.' && write.Text[end] != '[' {
			continue
		}
		at := place{write.Document, write.Within, write.Text[:end]}
		first, _ := slices.BinarySearchFunc(takers, taker{at, position + 1}, taker.compare)
		for _, later := range takers[first:min(len(takers), first+laterWritesExamined)] {
			if later.place == at && w.list[later.position].undoes(write) {
				return &w.list[later.position]
			}
		}
	}
	return nil
}

func (n *notedWrite) undoes(earlier *notedWrite) bool {
	if n.by == earlier.by || !earlier.Path.HasPrefix(n.Path) {
		return false
	}
	below := earlier.Path[len(n.Path):]
	return covers(n.Before.At(below), earlier.After) && !covers(n.After.At(below), earlier.After)
}

// covers reports whether whole still holds all of part, perhaps with more keys or items.
func covers(whole, part document.Value) bool {
	if whole.Kind() != part.Kind() || !part.IsContainer() || document.Identical(whole, part) {
		return document.Equal(whole, part)
	}
	for i, item := range part.Items() {
		if !covers(whole.Item(i), item) {
			return false
		}
	}
	for key, value := range part.Members() {
		if !covers(whole.Get(key), value) {
			return false
		}
	}
	return true
}
