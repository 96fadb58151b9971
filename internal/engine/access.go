package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// read looks an input up and records it.
func (r *Run) read(role trace.Role, input *Input) (fieldpath.Lookup, error) {
	path := &input.Path
	lookup, err := path.Read(r.budget, r.scope.Read[role].draft.Peek())
	if err != nil {
		return lookup, err
	}
	lookup.Value.Seal()
	read := trace.Read{Document: role, Path: path.String(), Value: lookup.Value}
	if !lookup.Value.Exists() {
		read.MissingAt, read.Default = path.Prefix(lookup.Found+1), input.Default
	}
	r.trace.AddRead(r.entry, read)
	return lookup, r.budget.Work(0)
}

// readTarget returns and records a value that is known to be in the target being written.
func (r *Run) readTarget(path document.Path) document.Value {
	value := r.scope.Write[trace.Target].draft.Peek().At(path)
	value.Seal()
	r.trace.AddRead(r.entry, trace.Read{Document: trace.Target, Path: path.String(), Value: value})
	return value
}

// set writes a value, or removes one if it is Absent, and records it. text is the path as a field path.
func (r *Run) set(role trace.Role, path document.Path, text string, value document.Value) error {
	doc := r.scope.Write[role]
	change := document.Change{Path: path, Before: doc.draft.Peek().At(path), After: value}
	change.Before.Seal()
	if err := r.edit(doc, func() { doc.draft.Set(path, value) }); err != nil {
		return err
	}
	return r.record(role, change, text)
}

// insert puts an item into an array of the target, and records it.
func (r *Run) insert(path document.Path, value document.Value) error {
	doc := r.scope.Write[trace.Target]
	if err := r.edit(doc, func() { doc.draft.Insert(path, value) }); err != nil {
		return err
	}
	return r.record(trace.Target, document.Change{Path: path, After: value}, path.String())
}

// target returns the target for a step that works on the whole of it.
func (r *Run) target() document.Value { return r.scope.Write[trace.Target].Value() }

// replaceTarget swaps in a new target, and records each difference but those below the ignored path.
func (r *Run) replaceTarget(after document.Value, ignored document.Path) error {
	doc, before := r.scope.Write[trace.Target], r.target()
	if err := r.edit(doc, func() { doc.draft.Set(nil, after) }); err != nil {
		return err
	}
	before, after = before.WithAt(ignored, document.Value{}), after.WithAt(ignored, document.Value{})
	for change := range document.Diff(before, after) {
		if err := r.record(trace.Target, change, change.Path.String()); err != nil {
			return err
		}
	}
	return nil
}

// edit is the one place where documents change. Values are shared and not copied, so a change takes
// little memory however large it makes the document, and the limits can be checked on the outcome.
func (r *Run) edit(doc *Document, change func()) error {
	size, count := doc.draft.Peek().Size(), doc.draft.Peek().Count()
	change()
	doc.written = true
	now := doc.draft.Peek()
	if err := r.budget.CheckSize(now.Size()); err != nil {
		return err
	}
	if err := r.budget.CheckNesting(now.Depth()); err != nil {
		return err
	}
	return r.budget.Grow(now.Size()-size, now.Count()-count)
}

func (r *Run) record(role trace.Role, change document.Change, text string) error {
	r.trace.AddWrite(r.entry, trace.Write{Document: role, Text: text, Op: change.Op(), Change: change})
	return r.budget.Work(min(change.Before.Size(), change.After.Size()))
}
