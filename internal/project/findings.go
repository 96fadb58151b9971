package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Findings returns the errors of a render, and then its warnings. A resource that a cluster would refuse is an
// error, and so is a field that it would drop.
func (r *Rendering) Findings() []workspace.Located {
	var findings []workspace.Located
	if r.Err != nil {
		findings = r.Origins.PlaceAll(nil, r.Err)
	}
	for i, finding := range findings {
		if writer := finding.Find(fault.RelationWriter); writer != "" && strings.HasPrefix(finding.Pointer, "/composite/status") {
			findings[i].Place = r.Origins.Locate(writer) // it is not the example that is at fault
		}
	}
	for _, resource := range r.Resources() {
		for _, f := range resource.Errors {
			findings = append(findings, r.refusal(resource, f))
		}
	}
	for _, warning := range r.Trace().Diagnostics.All() {
		if warning.Code == fault.UnknownField {
			warning.Severity = fault.SeverityError
		}
		if warning.Severity != fault.SeverityInfo && !overridesPatchSet(warning) && !r.overridesDefault(warning) {
			findings = append(findings, r.Origins.Place(warning))
		}
	}
	if r.NotNested != nil {
		findings = append(findings, *r.NotNested)
	}
	for i := range findings {
		if findings[i].Place.File == "" {
			findings[i].Place = r.Composition.Locate("")
		}
	}
	return findings
}

// overridesPatchSet reports whether a warning is only about the idiom by which one resource departs from the others.
func overridesPatchSet(warning fault.Diagnostic) bool {
	inSet := func(related fault.Related) bool { return strings.Contains(related.Pointer, "/patchSets/") }
	return warning.Code == fault.Overwritten && slices.ContainsFunc(warning.Related, inSet) && !strings.Contains(warning.Pointer, "/patchSets/")
}

// overridesDefault reports whether a warning is only about an optional patch over an earlier one, which is how
// Crossplane's users spell a default.
func (r *Rendering) overridesDefault(warning fault.Diagnostic) bool {
	if warning.Code != fault.Overwritten {
		return false
	}
	later := r.Origins.Find(warning.Pointer)
	earlier := r.Origins.Find(warning.Find(fault.RelationWriter))
	if later.Dig("policy", "fromFieldPath").Str() == "Required" {
		return false
	}
	readsXR := slices.Contains([]string{"", "FromCompositeFieldPath", "CombineFromComposite"}, later.Get("type").Str())
	mayBeMissing := func(input document.Value) bool {
		from := input.Get("fromFieldPath")
		isShared := document.Equal(from, earlier.Get("fromFieldPath")) && readsSameDocument(later.Value, earlier.Value)
		return from.Exists() && !input.Get("default").Exists() && !isShared && (!readsXR || !r.alwaysHas(from.Str()))
	}
	return mayBeMissing(later.Value) || slices.ContainsFunc(later.Dig("combine", "variables").Items(), mayBeMissing)
}

func readsSameDocument(a, b document.Value) bool {
	typeOf := func(patch document.Value) string { return cmp.Or(patch.Get("type").Str(), "FromCompositeFieldPath") }
	return typeOf(a) == typeOf(b)
}

// alwaysHas reports whether every XR has a field.
func (r *Rendering) alwaysHas(field string) bool {
	apiVersion, _ := object.TypeOf(r.Subject.Value)
	path := document.Keys(strings.Split(field, ".")...)
	for i, segment := range path {
		required := SchemaOf(r.Definition, apiVersion, path[:i]).Get("required")
		isSpec := i == 0 && segment.Key == "spec" // Crossplane requires it of every XR
		if !isSpec && !document.NewSet(required.Items()).Has(document.NewString(segment.Key)) {
			return field == "metadata.name" || field == "metadata.uid"
		}
	}
	return true
}

// Errors returns the findings that are errors.
func (r *Rendering) Errors() []workspace.Located {
	return slices.DeleteFunc(r.Findings(), func(finding workspace.Located) bool { return finding.Severity != fault.SeverityError })
}

func (r *Rendering) refusal(resource Resource, f fault.Fault) workspace.Located {
	tokens, _ := document.SplitPointer(f.Pointer)
	path := resource.Desired.PathOf(tokens)
	d := fault.Diagnostic{Severity: fault.SeverityError, Code: fault.SchemaViolation}
	d.Fault = fault.At(f.Pointer, "a cluster would refuse resource %q: %s", resource.Title, f.Message)
	d.Detail = f.Detail
	if awaited := r.awaitedFor(resource, path); awaited != "" {
		d = fault.Note(fault.Blocked, f.Pointer, "a cluster would refuse resource %q until the XR has %s", resource.Title, awaited)
	}
	return workspace.Located{Diagnostic: d, Place: r.CauseOf(resource, path).Place}
}

// awaitedFor returns the field of the XR's status from which a later reconcile fills in a missing field, or "".
func (r *Rendering) awaitedFor(resource Resource, path document.Path) string {
	if resource.Desired.At(path).Exists() {
		return ""
	}
	for _, entry := range r.Trace().Entries {
		route := entry.Step.Route
		if !resource.isSubjectOf(entry) || entry.Status != trace.Skipped || route == nil || !route.Output.Plain().HasPrefix(path) {
			continue
		}
		for _, read := range entry.Reads {
			if !read.Found() && read.Document == trace.Source && strings.HasPrefix(read.Path, "status") {
				return read.Path
			}
		}
	}
	return ""
}

// Outcome is what a render's functions asked for: the status of the XR, each resource by its title, and the
// titles of those that wait. It leaves out what Crossplane adds to every resource.
func (r *Rendering) Outcome() document.Value {
	var resources []document.Member
	var waiting []document.Value
	byTitle := func(a, b Resource) int { return strings.Compare(a.Title, b.Title) }
	for _, resource := range slices.SortedFunc(slices.Values(r.Resources()), byTitle) {
		if resource.Status == reconcile.Blocked {
			waiting = append(waiting, document.NewString(resource.Title))
		} else if resource.Desired.Exists() {
			resources = append(resources, document.Field(resource.Title, resource.Desired))
		}
	}
	outcome := document.NewObject()
	if status := r.Status(); status.Len() > 0 {
		outcome = outcome.With("status", status)
	}
	outcome = outcome.With("resources", document.NewObject(resources...))
	if len(waiting) > 0 {
		outcome = outcome.With("waiting", document.NewArray(waiting...))
	}
	return outcome
}

// Status returns what the functions wrote to the XR's status.
func (r *Rendering) Status() document.Value {
	if r.Err != nil {
		return document.Value{}
	}
	return r.Result.Composite.Desired.Get("status")
}
