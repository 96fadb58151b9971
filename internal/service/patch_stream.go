package service

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// streamRun patches the documents of one stream or List, each alone.
type streamRun struct {
	*Patcher
	budget *limit.Budget
	record *trace.Trace
	run    *engine.Run
	text   *stream.Text // nil if the documents came as values
	items  []stream.Item
	// pointerOf says where an item stands in the request.
	pointerOf func(index int) string
}

// patchAll returns the new value of each item. The result has the source and the environment only if one
// document was patched, since each gets its own.
func (r *streamRun) patchAll() ([]document.Value, *PatchResult, error) {
	if err := r.checkSource(r.budget, r.record); err != nil {
		return nil, nil, err
	}
	r.run = engine.NewRun(r.budget, r.record)
	values := stream.Values(r.items)
	picked, err := r.pick(values)
	if err != nil {
		return nil, nil, err
	}
	result := &PatchResult{Patched: len(picked)}
	for _, index := range picked {
		patched, err := r.patchItem(index)
		if err != nil {
			return nil, nil, err
		}
		values[index] = patched.Target
		if len(picked) == 1 {
			result = patched
		}
	}
	return values, result, nil
}

// pick returns the positions of the documents that are to be patched.
func (r *streamRun) pick(values []document.Value) ([]int, error) {
	r.documents += len(values)
	fits, picksNone, err := patch.SelectAny(r.budget, values, r.selectors)
	if err != nil {
		return nil, err
	}
	for i := range r.selected {
		r.selected[i] = r.selected[i] || !picksNone[i]
	}
	var picked []int
	for _, index := range fits {
		if object.IsEncrypted(values[index]) {
			r.record.Diagnostics.Add(fault.Warning(fault.Encrypted, r.pointerOf(index),
				"SOPS has encrypted this document, and any change would break its checksum, so it is left as it is"))
		} else {
			picked = append(picked, index)
		}
	}
	return picked, nil
}

// patchItem runs the program on one document, with diagnostics of its own, which it then adds to the others.
func (r *streamRun) patchItem(index int) (*PatchResult, error) {
	if err := r.budget.Charge(limit.StreamStep, r.compiled.program.Len()); err != nil {
		return nil, err
	}
	first := len(r.record.Entries)
	earlier := r.record.Diagnostics
	r.record.Diagnostics = fault.Diagnostics{}

	result, err := r.patchDocument(r.budget, r.run, r.items[index].Value, r.text.Node(index))

	entries := r.record.Entries[first:]
	for i := range entries {
		entries[i].TargetIndex = &index
	}
	for _, d := range r.misses.Add(entries, r.record.Diagnostics.All()) {
		r.moveToItem(&d.Fault, index)
		earlier.Add(d)
	}
	r.record.Diagnostics = earlier
	return result, fault.Rewrite(err, func(f *fault.Fault) {
		if !r.moveToItem(f, index) && len(r.items) > 1 {
			f.Prepend("the document at %s: ", fault.Other(r.pointerOf(index)))
		}
	})
}

// recheckSchemas checks each changed item against its schema again, since an alias that follows its anchor changes
// a field that no step wrote.
func (r *streamRun) recheckSchemas(documents []document.Value) error {
	discarded := r.newTrace(0) // the warnings have been given
	for index, item := range r.items {
		after := documents[item.Document].At(item.Path)
		if document.Equal(item.Value, after) {
			continue
		}
		if err := r.checkTarget(r.budget, discarded, item.Value, after); err != nil {
			return fault.Rewrite(err, func(f *fault.Fault) { r.moveToItem(f, index) })
		}
	}
	return nil
}

// moveToItem makes a pointer that starts with /target start at the item instead, and reports whether it did.
func (r *streamRun) moveToItem(f *fault.Fault, index int) bool {
	below, isInTarget := strings.CutPrefix(f.Pointer, "/target")
	if isInTarget {
		f.Pointer = r.pointerOf(index) + below
	}
	return isInTarget
}

// patchSelected patches a target that was sent as a value, or the items of it that a selector fits.
func (p *Patcher) patchSelected(budget *limit.Budget, record *trace.Trace, target document.Value) (*PatchResult, error) {
	run := streamRun{Patcher: p, budget: budget, record: record, items: stream.Targets([]document.Value{target}, true)}
	run.pointerOf = func(index int) string { return "/target" + run.items[index].Path.Pointer() }
	values, result, err := run.patchAll()
	if err != nil {
		return nil, err
	}
	patched := document.NewDraft(target)
	for i, item := range run.items {
		patched.Set(item.Path, values[i])
	}
	p.warnOfNoMatches(record)
	result.Original = target
	result.Target = patched.Value()
	return result, nil
}

const textPointer = "/targetText"

// TextPointer is the pointer by which faults name an item of a text.
func TextPointer(index int) string { return textPointer + "/" + strconv.Itoa(index) }

// aliases never follow under a guard, or a change to an allowed anchor would reach a denied field.
func (p *Patcher) aliases() edit.Aliases {
	if p.compiled.guard != nil || p.compiled.program.IsGuarded() {
		return edit.KeepAliases
	}
	return p.request.Aliases
}

func (p *Patcher) patchText(budget *limit.Budget, record *trace.Trace, text *stream.Text) (*PatchResult, error) {
	run := streamRun{Patcher: p, budget: budget, record: record, text: text, items: text.Items, pointerOf: TextPointer}
	values, result, err := run.patchAll()
	if err != nil {
		return nil, err
	}
	result.Text, err = text.Edit(budget, values, p.aliases())
	if err != nil {
		return nil, fault.Under(textPointer, err)
	}
	if p.aliases() == edit.FollowAliases && len(result.Text.ChangedAnchors) > 0 {
		if err := run.recheckSchemas(result.Text.Values); err != nil {
			return nil, err
		}
	}
	for _, anchor := range result.Text.ChangedAnchors {
		pointer := textPointer
		if index, path := text.IndexOf(anchor.Document, anchor.Path); index >= 0 {
			pointer = TextPointer(index) + path.Pointer()
		}
		record.Diagnostics.Add(anchor.Note(pointer))
	}

	result.Original = document.Value{}
	result.Target = document.Value{}
	if len(result.Text.Values) == 1 {
		result.Original = text.File.Values()[0]
		result.Target = result.Text.Values[0]
	}
	return result, nil
}

// patchSentText is for a text that came in the request, whose sender has no file to look a pointer up in.
func (p *Patcher) patchSentText(budget *limit.Budget, record *trace.Trace, text *stream.Text) (*PatchResult, error) {
	addLine := func(f *fault.Fault) {
		tokens, _ := document.SplitPointer(f.Pointer)
		if len(tokens) < 2 || "/"+tokens[0] != textPointer {
			return
		}
		if index, err := strconv.Atoi(tokens[1]); err == nil {
			f.Line = text.Line(index, document.Keys(tokens[2:]...).Pointer())
		}
	}
	result, err := p.patchText(budget, record, text)
	if err == nil {
		p.warnOfNoMatches(record)
	}
	record.Diagnostics.Rewrite(addLine)
	return result, fault.Rewrite(err, addLine)
}
