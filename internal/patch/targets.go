package patch

import (
	"errors"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Targets are the documents of one run.
type Targets struct {
	Items []stream.Item
	// Pointer says where an item stands in the request. It is nil for a lone value, which is /target.
	Pointer func(index int) string

	isValue bool // the one item is a whole value, and no part of a text or a list
}

const targetPointer = "/target"

func (t Targets) pointerOf(index int) string {
	if t.Pointer == nil {
		return targetPointer
	}
	return t.Pointer(index)
}

// moveToItem makes a pointer that starts with /target start at an item instead.
func (t Targets) moveToItem(f *fault.Fault, index int) {
	if below, isInTarget := strings.CutPrefix(f.Pointer, targetPointer); isInTarget {
		f.Pointer = t.pointerOf(index) + below
	}
}

// TargetError is the failure of a run on one of its targets.
type TargetError struct {
	Index int
	Err   error
}

func (e *TargetError) Error() string { return e.Err.Error() }
func (e *TargetError) Unwrap() error { return e.Err }

func (t Targets) failure(index int, err error) error {
	return &TargetError{Index: index, Err: fault.Rewrite(err, func(f *fault.Fault) { t.moveToItem(f, index) })}
}

// nameFailedTarget says which of several targets a step failed on, since the fault's pointer is the step's.
func (t Targets) nameFailedTarget(err error) error {
	failed, isOfTarget := errors.AsType[*TargetError](err)
	if !isOfTarget || len(t.Items) == 1 {
		return err
	}
	pointer := t.pointerOf(failed.Index)
	return fault.Rewrite(err, func(f *fault.Fault) {
		if !strings.HasPrefix(f.Pointer, pointer) {
			f.Prepend("the document at %s: ", fault.Other(pointer))
		}
	})
}

// checkRoot refuses paths that were written for a List, where they would miss, or guard nothing, in each of its items.
func (p *Patch) checkRoot(item stream.Item) error {
	if !item.IsInList || item.Value.Get("items").Exists() || !p.Program.NamesTargetField("items") && !p.Guard.Names("items") {
		return nil
	}
	return fault.Invalid(targetPointer, "a path starts at items, but the items of a List are patched one by one, and this one has no such field; "+
		"start the path at the item, or patch the List itself with --whole-lists or wholeLists: true")
}
