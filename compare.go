package patchbay

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// CompareRequest is two documents to compare.
type CompareRequest struct {
	Before, After Input
	// Schema may be nil. It gives lists their keys and marks secrets, and the documents need not fit it.
	Schema Input
	// Redact holds the field paths of further secrets.
	Redact []string
	Limits Limits
}

// Change is one difference between two documents.
type Change struct {
	// Op is "add", "replace", "remove", or "move" for an item that changed its place in its list.
	Op string
	// Path is a field path, with a selector for an item that is paired by key: env.[name=LOG].value.
	Path string
	// Before is zero for an addition, After for a removal, and both for a move. A secret shows as "(secret)".
	Before, After Document
	// Step and TargetIndex are set by Spec.Patch: the position of the last step that wrote there, and that of the
	// document in a Text.
	Step, TargetIndex int
}

func newChange(c compare.Change) Change {
	return Change{Op: string(c.Op), Path: c.Field, Before: newDocument(c.Before.Redacted()), After: newDocument(c.After.Redacted())}
}

func newChanges(all []patch.Change) []Change {
	var changes []Change
	for _, c := range all {
		change := newChange(c.Change)
		change.Step = c.Step
		if c.TargetIndex != nil {
			change.TargetIndex = *c.TargetIndex
		}
		changes = append(changes, change)
	}
	return changes
}

// Comparison is the outcome of Compare. It is not safe for concurrent use.
type Comparison struct {
	// Changes is empty if the documents are equal.
	Changes []Change

	compared service.Comparison
	limits   *limit.Limits
}

// Compare pairs the fields and the list items of two documents.
func Compare(ctx context.Context, request CompareRequest) (*Comparison, error) {
	s := newService(request.Limits)
	inputs := inputReader{limits: s.Limits()}
	call := service.CompareRequest{
		Before: []document.Value{inputs.required("/before", request.Before)},
		After:  []document.Value{inputs.required("/after", request.After)},
		Schema: inputs.one("/schema", request.Schema),
		Redact: document.NewTextList(request.Redact),
	}
	if err := inputs.err(ctx); err != nil {
		return nil, newError(ctx, err)
	}
	compared, err := s.Compare(ctx, call, service.Options{})
	if err != nil {
		return nil, newError(ctx, err)
	}
	changes, err := compared[0].List(limit.NewBudget(ctx, s.Limits()))
	if err != nil {
		return nil, newError(ctx, err)
	}
	comparison := &Comparison{compared: compared, limits: s.Limits()}
	for _, change := range changes {
		comparison.Changes = append(comparison.Changes, newChange(change))
	}
	return comparison, nil
}

func (r *inputReader) required(pointer string, input Input) document.Value {
	if _, given, err := textOf(input); !given && err == nil {
		r.faults.Add(fault.Invalid(pointer, "%s is required", pointer[1:]))
	}
	return r.one(pointer, input)
}

// JSONPatch returns the RFC 6902 patch from Before to After. It holds their secrets. It tests each value that it
// replaces or removes, and the key of each item that it enters, and so fails on a document that has moved on.
func (c *Comparison) JSONPatch() (Document, error) { return c.patch(service.JSONPatch) }

// MergePatch returns the RFC 7386 patch from Before to After. It fails if that would have to set a field to null.
func (c *Comparison) MergePatch() (Document, error) { return c.patch(service.MergePatch) }

func (c *Comparison) patch(format string) (Document, error) {
	derived, err := c.compared.Patch(format, c.limits)
	if err != nil {
		return Document{}, newError(context.Background(), err)
	}
	return newDocument(derived), nil
}
