package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

func (r *reconcile) warn(code fault.Code, pointer, format string, args ...any) {
	r.warnAt(code, pipeline.Origin{Pointer: pointer}, format, args...)
}

func (r *reconcile) warnAt(code fault.Code, origin pipeline.Origin, format string, args ...any) {
	warning := fault.Warning(code, origin.Pointer, format, args...)
	warning.Line = origin.Line
	r.trace.Diagnostics.Add(warning)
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
			field, resource.Name, resource.Desired.At(field).Kind(), path)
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

// warnOfPatches looks at the patches of all the steps together.
func (r *reconcile) warnOfPatches() error {
	r.warnOfIgnoredWrites()
	r.withdrawNearMisses()
	own := &trace.Trace{Entries: r.entries} // the source of another XR's patches is another document
	err := engine.NewRun(r.budget, own).WarnOfSharedOverwrites()
	for _, warning := range own.Diagnostics.All() {
		r.trace.Diagnostics.Add(warning)
	}
	return err
}

func (r *reconcile) warnOfManagedFields(pointer, subject string) {
	r.warn(fault.ManagedFieldsMissing, pointer,
		"%s came without managedFields, so no field can be seen to go; get it with kubectl's --show-managed-fields", subject)
}

func (r *reconcile) warnOfIgnoredWrites() {
	entries := r.entries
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
	record := r.trace
	if !slices.ContainsFunc(record.Diagnostics.All(), isNearMiss) {
		return
	}
	routes := map[string]*trace.Route{}
	written := map[string]bool{}
	for i := range r.entries {
		step := r.entries[i].Step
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
