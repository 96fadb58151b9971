package trace

import (
	"iter"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// MarkSources follows each secret that steps wrote back through their entries. A value that was put into a Secret
// had no mark when it was read, nor when an earlier step made it.
func MarkSources(entries []Entry) {
	var wanted [Environment + 1]secret.Values // by document, the secrets that later steps took from it
	for i := len(entries) - 1; i >= 0; i-- {
		entry := &entries[i]
		written := entry.markWrites(wanted[:])
		if written == nil {
			continue
		}
		// What a step computes a secret from, with no secret to start with, is one.
		isWhole := entry.computes() && !entry.carriesSecret()
		mark := func(v document.Value) document.Value {
			if isWhole {
				return v.AsSecret()
			}
			return written.Mark(v)
		}
		for j := range entry.Writes { // a move takes the value away from where it was
			entry.Writes[j].Before = written.Mark(entry.Writes[j].Before)
		}
		for j := range entry.Transforms {
			entry.Transforms[j].Value = mark(entry.Transforms[j].Value)
		}
		for j := range entry.Reads {
			read := &entry.Reads[j]
			read.Value = mark(read.Value)
			read.Default = mark(read.Default)
			if wanted[read.Document] == nil {
				wanted[read.Document] = secret.Values{}
			}
			wanted[read.Document].Add(read.Value)
		}
		entry.markWrites(wanted[:]) // a JSON Patch may take up what it has added itself
	}
	if slices.ContainsFunc(wanted[:], func(values secret.Values) bool { return len(values) > 0 }) {
		markOtherReads(entries, wanted[:])
	}
}

// markOtherReads hides a secret from the steps that only looked at it, as an Assert on a password's length does.
// A scalar goes by its place too, since the mark on one that merely reads the same would give the secret away.
func markOtherReads(entries []Entry, wanted []secret.Values) {
	type place struct {
		document     Role
		within, path string
	}
	isSecret := map[place]bool{}
	for read := range allReads(entries) {
		if read.Value.IsSecret() {
			isSecret[place{read.Document, read.Within, read.Path}] = true
		}
	}
	for read := range allReads(entries) {
		if read.Value.IsContainer() || isSecret[place{read.Document, read.Within, read.Path}] {
			read.Value = wanted[read.Document].Mark(read.Value)
		}
	}
}

func allReads(entries []Entry) iter.Seq[*Read] {
	return func(yield func(*Read) bool) {
		for i := range entries {
			for j := range entries[i].Reads {
				if !yield(&entries[i].Reads[j]) {
					return
				}
			}
		}
	}
}

// MarkInputs marks all that the entry has read and worked out.
func (e *Entry) MarkInputs() {
	for i := range e.Reads {
		e.Reads[i].Value = e.Reads[i].Value.AsSecret()
		e.Reads[i].Default = e.Reads[i].Default.AsSecret()
	}
	for i := range e.Transforms {
		e.Transforms[i].Value = e.Transforms[i].Value.AsSecret()
	}
}

// markWrites returns the secrets that the entry wrote, or nil.
func (e *Entry) markWrites(wanted []secret.Values) (written secret.Values) {
	for i := range e.Writes {
		write := &e.Writes[i]
		write.After = wanted[write.Document].Mark(write.After)
		if !write.After.HoldsSecret() {
			continue
		}
		if written == nil {
			written = secret.Values{}
		}
		written.Add(write.After)
	}
	return written
}

func (e *Entry) computes() bool {
	return len(e.Transforms) > 0 || e.Step.Route != nil && e.Step.Route.Combines || e.Step.Type == "Set"
}

// carriesSecret reports whether the value had a mark before it was written.
func (e *Entry) carriesSecret() bool {
	if len(e.Transforms) > 0 {
		return e.Transforms[len(e.Transforms)-1].Value.HoldsSecret()
	}
	return slices.ContainsFunc(e.Reads, func(read Read) bool { return read.Value.HoldsSecret() })
}

// HidePaths hides the paths of the entry's writes, and those of its reads from an index on.
func (e *Entry) HidePaths(firstRead int) {
	for i := firstRead; i < len(e.Reads); i++ {
		e.Reads[i].Path = document.Hidden
	}
	for i := range e.Writes {
		e.Writes[i].Text = document.Hidden
	}
}
