package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// read looks an input up and records it.
func (e *execution) read(role trace.Role, input *Input) (fieldpath.Lookup, error) {
	lookup, err := input.Path.Read(e.budget, e.scope.Read[role].draft.Peek())
	if err != nil {
		return lookup, e.atField(input.Pointer, withDottedKeyHint(err, input.Path, e.scope.Read[role].draft.Peek()))
	}
	if role != trace.Target { // a part of the target may only be on its way to another key
		if err := yaml.CheckWhole(lookup.Value); err != nil {
			return lookup, fault.About("the "+role.String(), err)
		}
	}
	lookup.Value = e.markRead(lookup.Value)
	e.recordRead(role, input, lookup)
	return lookup, e.budget.CheckDeadline()
}

func (e *execution) recordRead(role trace.Role, input *Input, lookup fieldpath.Lookup) {
	lookup.Value.Seal()
	read := trace.Read{Document: role, Path: input.Path.String(), Value: e.markRead(lookup.Value)}
	if !lookup.Value.Exists() {
		read.MissingAt = input.Path.Prefix(lookup.Found + 1)
		read.Default = e.markRead(input.Default)
	}
	e.position.placeRead(&read)
	e.noteRead(&read)
	e.trace.AddRead(e.entry, &read)
}

// readTarget returns and records a value that is known to be in the target being written.
func (e *execution) readTarget(path document.Path) document.Value {
	value := e.scope.Write[trace.Target].At(path)
	read := trace.Read{Document: trace.Target, Path: hideKeys(e.peek(trace.Target), path, path.String()), Value: value}
	e.position.placeRead(&read)
	e.noteRead(&read)
	e.trace.AddRead(e.entry, &read)
	return value
}

// peek returns a document that is being written, for a look. It is valid until the next write.
func (e *execution) peek(role trace.Role) document.Value { return e.scope.Write[role].draft.Peek() }

// target returns the target for a step that works on the whole of it.
func (e *execution) target() document.Value {
	target := e.scope.Write[trace.Target].Value()
	e.lookAt(target)
	return target
}

// set writes a value, or removes one if it is Absent, and records it. text is the path as a field path.
func (e *execution) set(role trace.Role, path document.Path, text string, value document.Value) error {
	change := document.Change{Path: path, Before: e.scope.Write[role].At(path), After: value}
	if err := e.put(role, path, value); err != nil {
		return err
	}
	return e.record(role, change, text)
}

// setTarget is set for the target.
func (e *execution) setTarget(path document.Path, value document.Value) error {
	return e.set(trace.Target, path, path.String(), value)
}

// put is set with no record.
func (e *execution) put(role trace.Role, path document.Path, value document.Value) error {
	return e.edit(role, path, func(doc *Document) { doc.draft.Set(path, value) })
}

// insert puts an item into an array of the target, and records it.
func (e *execution) insert(path document.Path, value document.Value) error {
	err := e.edit(trace.Target, path, func(doc *Document) { doc.draft.Insert(path, value) })
	if err != nil {
		return err
	}
	return e.record(trace.Target, document.Change{Path: path, After: value}, path.String())
}

// replaceTarget swaps in a new target, and records each difference but those below the unlisted path, if there is one.
func (e *execution) replaceTarget(after document.Value, unlisted document.Path) error {
	before := e.target()
	if err := e.put(trace.Target, nil, after); err != nil {
		return err
	}
	if err := e.noteHistory(trace.Target, document.Change{Before: before, After: after}); err != nil {
		return err
	}
	if unlisted != nil {
		before = before.WithAt(unlisted, document.Value{})
		after = after.WithAt(unlisted, document.Value{})
	}
	pairing := e.pairing()
	pairing.NoMoves = true
	delta, err := pairing.Compare(before, after)
	if err != nil {
		return err
	}
	for operation := range delta.Operations(false) {
		if err := e.recordWrite(trace.Target, operation.Change, operation.Path.String()); err != nil {
			return err
		}
	}
	return nil
}

// edit makes a change, and charges the budget for what it adds.
func (e *execution) edit(role trace.Role, path document.Path, change func(*Document)) error {
	size := e.peek(role).Size()
	count := e.peek(role).Count()
	if err := e.alter(role, path, change); err != nil {
		return err
	}
	return e.budget.Grow(e.peek(role).Size()-size, e.peek(role).Count()-count)
}

// putBack writes a part of the target whose growth an inner execution has charged.
func (e *execution) putBack(path document.Path, part document.Value) error {
	return e.alter(trace.Target, path, func(doc *Document) { doc.draft.Set(path, part) })
}

// alter is the one place where documents change. Values are shared and not copied, so a change takes
// little memory however large it makes the document, and the limits can be checked on the outcome.
func (e *execution) alter(role trace.Role, path document.Path, change func(*Document)) error {
	if e.guarded {
		if err := e.beforeGuardedEdit(role, path); err != nil {
			return err
		}
	}
	doc := e.scope.Write[role]
	change(doc)
	doc.written = true
	if err := e.budget.WaitForRoom(doc.draft.Peek().Size()); err != nil {
		return err
	}
	return e.budget.CheckNesting(doc.draft.Peek().Depth())
}

func (e *execution) record(role trace.Role, change document.Change, text string) error {
	if err := e.noteHistory(role, change); err != nil {
		return err
	}
	return e.recordWrite(role, change, text)
}

// recordWrite is record for a change that the history is told of in another way.
func (e *execution) recordWrite(role trace.Role, change document.Change, text string) error {
	change.After = e.markWritten(role, change.Path, change.After)
	if !e.secrets.spellsPath {
		text = hideKeys(e.peek(role), change.Path, text)
	}
	write := trace.Write{Document: role, Text: text, Op: change.Op(), Change: change}
	e.position.placeWrite(&write)
	e.noteWrite(&write)
	e.trace.AddWrite(e.entry, &write)
	return e.budget.Work(len(write.Text) + min(change.Before.Size(), change.After.Size()))
}
