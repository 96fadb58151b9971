package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

func (r *reconcile) warn(code fault.Code, pointer, format string, args ...any) {
	r.run.Trace().Diagnostics.Add(fault.Warning(code, pointer, format, args...))
}

func (r *reconcile) warnOfManagedFields(pointer, subject string) {
	r.warn(fault.ManagedFieldsMissing, pointer,
		"%s came without managedFields, so no field can be seen to go; get it with kubectl's --show-managed-fields", subject)
}

func (r *reconcile) warnOfIgnoredWrites() {
	entries := r.run.Trace().Entries
	for i := range entries {
		if writes := entries[i].Writes; len(writes) > 0 && writes[0].Document == trace.Source && IsIgnored(writes[0].Path[0]) {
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
	record := r.run.Trace()
	if !slices.ContainsFunc(record.Diagnostics.All(), isNearMiss) {
		return
	}
	routes := map[string]*trace.Route{}
	written := map[string]bool{}
	for i := range record.Entries {
		step := record.Entries[i].Step
		routes[step.Pointer] = step.Route
		if step.Route != nil && step.Route.To == trace.Source {
			written[step.Route.Output.Plain().String()] = true
		}
	}

	shape := r.Definition.Shape(object.TypeOf(r.composite))
	mayBeMisspelt := func(input fieldpath.Path) bool {
		path := input.Plain()
		return path == nil || !r.composite.At(path).Exists() && !written[path.String()] && !shape.Declares(path)
	}
	record.Diagnostics.Withdraw(func(d fault.Diagnostic) bool {
		route := routes[d.Pointer]
		return isNearMiss(d) && route != nil && route.From == trace.Source && !slices.ContainsFunc(route.Inputs, mayBeMisspelt)
	})
}

func isNearMiss(d fault.Diagnostic) bool { return d.Code == fault.NearMiss }
