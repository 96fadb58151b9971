package patch

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const whyEncryptedStays = "SOPS has encrypted this document, and any change would break its checksum"

// PassedOver is the warning for an encrypted document that was to be changed.
func PassedOver(pointer string) fault.Diagnostic {
	return fault.Warning(fault.Encrypted, pointer, "%s, so it is left as it is", whyEncryptedStays)
}

// Unchangeable is the failure for an encrypted document that was to be changed, and cannot be passed over.
func Unchangeable(pointer string) error {
	return fault.New(fault.Encrypted, pointer, "%s; decrypt it first", whyEncryptedStays)
}

// keepEncrypted returns what a target is to become, which for an encrypted one is what it was. first is the
// position of the target's first entry in the trace.
func (r *run) keepEncrypted(index int, patched document.Value, first int) (document.Value, error) {
	item := r.targets.Items[index]
	if !item.IsEncrypted() {
		r.Tally.plain++
		return patched, checkEncryptedItems(item.Value, patched)
	}
	if document.EqualInText(item.Value, patched) {
		return item.Value, nil
	}
	if !r.mayPassOver() {
		return item.Value, Unchangeable(targetPointer)
	}
	r.Trace.Entries = slices.Delete(r.Trace.Entries, first, len(r.Trace.Entries))
	r.Trace.Diagnostics = fault.Diagnostics{}
	r.Trace.Diagnostics.Add(PassedOver(targetPointer))
	r.Tally.passedOver = cmp.Or(r.Tally.passedOver, r.targets.pointerOf(index))

	// The Asserts have seen changes that are now dropped.
	_, err := r.execute(r.Program.OnlyAsserts(), item)
	return item.Value, err
}

func (p *Patch) mayPassOver() bool { return !p.IsSpec && p.Guard == nil && !p.Program.HasGuard() }

// checkEncryptedItems is for a List that is patched whole. Its encrypted items may move, but not change or go.
func checkEncryptedItems(list, patched document.Value) error {
	if !stream.IsList(list) {
		return nil
	}
	var left map[string]bool
	for _, item := range stream.Targets([]document.Value{list}, true) {
		if !item.IsEncrypted() {
			continue
		}
		if left == nil {
			left = map[string]bool{}
			for _, after := range stream.Targets([]document.Value{patched}, true) {
				left[after.Value.String()] = true
			}
		}
		if !left[item.Value.String()] {
			return Unchangeable(targetPointer + item.Path.Pointer())
		}
	}
	return nil
}

// keepEncryptedInputs drops the writes to a source or an environment that is encrypted.
func (r *run) keepEncryptedInputs() error {
	return cmp.Or(
		r.keepEncryptedInput(trace.Source, r.Source, &r.result.Source),
		r.keepEncryptedInput(trace.Environment, r.Environment, &r.result.Environment),
	)
}

func (r *run) keepEncryptedInput(role trace.Role, sent document.Value, written *document.Value) error {
	if !written.Exists() || !stream.IsEncrypted(sent) || document.EqualInText(sent, *written) {
		return nil
	}
	if !r.mayPassOver() {
		return Unchangeable("/" + role.String())
	}
	*written = document.Value{}
	r.Trace.Diagnostics.Add(PassedOver("/" + role.String()))
	return nil
}
