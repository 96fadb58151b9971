package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

func (r *reconcile) warn(code fault.Code, pointer, format string, args ...any) {
	r.warnAt(code, pipeline.Origin{Pointer: pointer}, format, args...)
}

func (r *reconcile) warnAt(code fault.Code, origin pipeline.Origin, format string, args ...any) {
	r.reportAt(origin, fault.Warning(code, origin.Pointer, format, args...))
}

func (r *reconcile) noteAt(code fault.Code, origin pipeline.Origin, format string, args ...any) {
	r.reportAt(origin, fault.Note(code, origin.Pointer, format, args...))
}

func (r *reconcile) reportAt(origin pipeline.Origin, diagnostic fault.Diagnostic) {
	diagnostic.File = origin.File
	diagnostic.Line = origin.Line
	r.trace.Diagnostics.Add(diagnostic)
}

// warnOfOverrides tells of the metadata that the functions gave to a resource and Crossplane does not keep.
func (r *reconcile) warnOfOverrides(resource *Resource, config document.Value) {
	for _, path := range []document.Path{object.NamePath, object.NamespacePath} {
		wanted := resource.Desired.At(path)
		if !wanted.IsSet() || document.Equal(wanted, document.NewString("")) || document.Equal(wanted, config.At(path)) {
			continue
		}
		cause := "keeps the one that it was made with"
		if wanted.Kind() != document.String {
			cause = "has " + wanted.Kind().String() + " there"
		}
		if slices.Equal(path, object.NamespacePath) && object.Namespace(r.composite) != "" {
			cause = "goes into the namespace of its XR"
		}
		r.warnAt(fault.Overridden, resource.writerOf(path), "Crossplane overrides %s, since resource %.80q %s", path, resource.Name, cause)
	}
	for _, path := range []document.Path{object.LabelsPath, object.AnnotationsPath} {
		below, found := findNonString(resource.Desired.At(path))
		if !found {
			continue
		}
		field := slices.Concat(path, below)
		r.warnAt(fault.MetadataDropped, resource.writerOf(field), "%.200s of resource %.80q is %s, so Crossplane drops all of %s; only strings may stand there",
			secret.ShownPath(resource.Desired, field), resource.Name, resource.Desired.At(field).Kind(), path)
	}
}

// warnOfSharedObjects finds resources that are one object in the cluster, and so overwrite each other for ever.
func (r *reconcile) warnOfSharedObjects() {
	names := make(map[identity]string, len(r.result.Resources))
	for _, resource := range r.result.Resources {
		if resource.Status != Rendered || !resource.Object.Exists() {
			continue
		}
		id := identify(resource.Object)
		if other, taken := names[id]; taken {
			r.warnAt(fault.DuplicateName, resource.writerOf(object.NamePath),
				"resources %.80q and %.80q have one kind and name, so each overwrites the other", other, resource.Name)
		}
		names[id] = resource.Name
	}
}

// warnOfWrites looks at what the patches of all the steps wrote to the XR.
func (r *reconcile) warnOfWrites(writes *engine.Writes) error {
	last := ""
	for step, write := range writes.All() {
		if step != last && IsIgnored(write.Path[0]) {
			r.warn(fault.IgnoredWrite, step, "%s", IgnoredWriteMessage(write.Text))
		}
		last = step
	}
	return writes.WarnOfOverwrites(r.budget, &r.trace.Diagnostics)
}

func (r *reconcile) warnOfManagedFields(pointer, subject string) {
	r.warn(fault.ManagedFieldsMissing, pointer,
		"%s came without managedFields, so no field can be seen to go; get it with kubectl's --show-managed-fields", subject)
}

// IsIgnored reports whether Crossplane drops what a patch writes below this top-level field of the XR.
func IsIgnored(field document.Segment) bool { return field.Key != "status" }

// IgnoredWriteMessage explains that to the author of a patch.
func IgnoredWriteMessage(path string) string {
	return fmt.Sprintf("a pipeline can change only the XR's status, so Crossplane drops this write to %.200s", path)
}

// mayHave reports whether a field of the XR is spelt right, whatever stands beside it: the XRD declares it, or a
// patch writes it.
func (r *reconcile) mayHave(path document.Path) bool {
	return path != nil && (r.composition.patchedFields[path.String()] || r.Definition.Shape(object.TypeOf(r.composite)).Declares(path))
}
