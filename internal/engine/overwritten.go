package engine

import (
	"fmt"
	"slices"
	"sort"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A merge may rewrite a place without undoing it, and thousands may follow. Only the first few are examined.
const laterWritesExamined = 4

type place struct {
	document     trace.Role
	within, text string
}

type laterWrite struct {
	entry int
	*trace.Write
}

// warnOfOverwrites finds the writes of one program that a later step undid, by writing at or above them.
// Changing one field of an object that an earlier step wrote is refining, not undoing.
func (r *Run) warnOfOverwrites(entries []trace.Entry) error {
	return r.warnOfUndone(entries, replacements(entries, trace.Source, trace.Target, trace.Environment))
}

// WarnOfSharedOverwrites does the same across all the programs so far, each of which had a target of its own.
// The environment is left out: one program may well reuse a field that another has done with.
func (r *Run) WarnOfSharedOverwrites() error {
	return r.warnOfUndone(r.trace.Entries, replacements(r.trace.Entries, trace.Source))
}

func (r *Run) warnOfUndone(entries []trace.Entry, replaced map[place][]laterWrite) error {
	for i := 0; i < len(entries) && len(replaced) > 0; i++ {
		for j := range entries[i].Writes {
			write := &entries[i].Writes[j]
			if err := r.budget.Work(write.After.Size()); err != nil {
				return err
			}
			if later, found := findUndoing(replaced, i, write); found {
				r.trace.Diagnostics.Add(fault.Warning(fault.Overwritten, entries[later].Step.Pointer,
					"this step undoes what %s wrote to %s", fault.Writer(entries[i].Step.Pointer), describeWrite(write)))
				break
			}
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

// replacements indexes the writes that took a value away, but for those of a step that read it first, as a move does.
func replacements(entries []trace.Entry, documents ...trace.Role) (byPlace map[place][]laterWrite) {
	for i := 1; i < len(entries); i++ {
		for j := range entries[i].Writes {
			write := &entries[i].Writes[j]
			takesValue := write.Op == document.OpReplace || write.Op == document.OpRemove
			if !takesValue || !slices.Contains(documents, write.Document) || readsFirst(&entries[i], write) {
				continue
			}
			if byPlace == nil {
				byPlace = map[place][]laterWrite{}
			}
			at := place{write.Document, write.Within, write.Text}
			byPlace[at] = append(byPlace[at], laterWrite{i, write})
		}
	}
	return byPlace
}

// readsFirst reports whether the step read the value that a write of its own takes away.
func readsFirst(e *trace.Entry, write *trace.Write) bool {
	const readsExamined = 64
	return slices.ContainsFunc(e.Reads[:min(len(e.Reads), readsExamined)], func(read trace.Read) bool {
		return read.Document == write.Document && read.Within == write.Within && read.Path == write.Text
	})
}

func findUndoing(replaced map[place][]laterWrite, entry int, write *trace.Write) (laterEntry int, found bool) {
	if !write.After.Exists() {
		return 0, false
	}
	for end := len(write.Text); end >= 0; end-- {
		if end > 0 && end < len(write.Text) && write.Text[end] != '.' && write.Text[end] != '[' {
			continue
		}
		candidates := replaced[place{write.Document, write.Within, write.Text[:end]}]
		firstLater := sort.Search(len(candidates), func(i int) bool { return candidates[i].entry > entry })
		candidates = candidates[firstLater:]
		for _, later := range candidates[:min(len(candidates), laterWritesExamined)] {
			if later.undoes(write) {
				return later.entry, true
			}
		}
	}
	return 0, false
}

func (l laterWrite) undoes(earlier *trace.Write) bool {
	if !earlier.Path.HasPrefix(l.Path) {
		return false
	}
	below := earlier.Path[len(l.Path):]
	return covers(l.Before.At(below), earlier.After) && !covers(l.After.At(below), earlier.After)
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
