package compose

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
)

func (r *reconcile) warn(code fault.WarningCode, pointer, format string, args ...any) {
	r.run.Trace().Warn(fault.Warning{Code: code, Pointer: pointer, Message: fmt.Sprintf(format, args...)})
}

func (r *reconcile) warnOfManagedFields(pointer, subject string) {
	r.warn(fault.ManagedFieldsMissing, pointer,
		"%s came without managedFields, so no field can be seen to go; get it with kubectl's --show-managed-fields", subject)
}

func (r *reconcile) warnOfIgnoredWrites() {
	entries := r.run.Trace().Entries
	for i := range entries {
		if writes := entries[i].Writes; len(writes) > 0 && writes[0].Document == engine.Source && IsIgnored(writes[0].Path[0]) {
			r.warn(fault.IgnoredWrite, entries[i].Step.Pointer, "%s", IgnoredWriteMessage(writes[0].Text))
		}
	}
}

// IsIgnored reports whether Crossplane drops what a patch writes below this top-level field of the XR.
func IsIgnored(field document.Segment) bool { return field.Key != "status" }

// IgnoredWriteMessage explains that to the author of a patch.
func IgnoredWriteMessage(path string) string {
	return fmt.Sprintf("a pipeline can change only the XR's status, so Crossplane drops this write to %.200s", path)
}

// withdrawNearMisses uses what the engine cannot know: a field of the XR is spelt right, whatever stands beside
// it, if the XRD declares it or a patch writes it.
func (r *reconcile) withdrawNearMisses() {
	trace := r.run.Trace()
	if !slices.ContainsFunc(trace.Warnings, func(w fault.Warning) bool { return w.Code == fault.NearMiss }) {
		return
	}
	shape, written, speltRight := r.Definition.Shape(kube.TypeOf(r.composite)), map[string]bool{}, map[string]bool{}
	patches := fieldPatchesIn(trace.Entries)
	for _, patch := range patches {
		if patch.To == engine.Source {
			written[patch.ToPath.Plain().String()] = true
		}
	}
	for pointer, patch := range patches {
		speltRight[pointer] = patch.From == engine.Source && !slices.ContainsFunc(patch.Inputs, func(input engine.Input) bool {
			path := input.Path.Plain()
			return path == nil || !r.composite.At(path).Exists() && !written[path.String()] && !shape.Declares(path)
		})
	}
	trace.Warnings = slices.DeleteFunc(trace.Warnings, func(w fault.Warning) bool { return w.Code == fault.NearMiss && speltRight[w.Pointer] })
}

func fieldPatchesIn(entries []engine.Entry) map[string]*engine.FieldPatch {
	byPointer := map[string]*engine.FieldPatch{}
	for i := range entries {
		if patch, isFieldPatch := entries[i].Step.Action.(*engine.FieldPatch); isFieldPatch {
			byPointer[entries[i].Step.Pointer] = patch
		}
	}
	return byPointer
}
