package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Findings returns the errors and the warnings of the first reconcile, and then those that the last one adds. A
// resource that a cluster would refuse is an error.
func (r *Rendering) Findings() []workspace.Located {
	findings := r.First().ownFindings()
	if len(r.Earlier) > 0 {
		findings = withLater(findings, r.ownFindings())
	}
	if r.NotNested != nil {
		findings = append(findings, *r.NotNested)
	}
	return findings
}

// withLater adds to the findings of the first reconcile those of a later one that are new.
func withLater(findings, later []workspace.Located) []workspace.Located {
	key := func(finding workspace.Located) string {
		return fmt.Sprint(finding.Place, finding.Code, finding.Message)
	}
	known := map[string]bool{}
	for _, finding := range findings {
		known[key(finding)] = true
	}
	for _, finding := range later {
		isAboutApply := finding.Code == fault.ManagedFieldsMissing || finding.Code == fault.SchemaMissing
		if !known[key(finding)] && !isAboutApply {
			findings = append(findings, finding)
		}
	}
	return findings
}

func (r *Rendering) ownFindings() []workspace.Located {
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
		isTold := warning.Severity != fault.SeverityInfo || warning.Code == fault.Simulated
		if isTold && !overridesPatchSet(warning) && !r.overridesDefault(warning) {
			findings = append(findings, r.Origins.Place(warning))
		}
	}
	for i := range findings {
		if findings[i].Place.File == "" {
			findings[i].Place = r.Composition.Locate("")
		}
	}
	return findings
}

// Failure returns the first error of a render that failed.
func (r *Rendering) Failure() workspace.Located { return r.ownFindings()[0] }

// Errors returns the findings that are errors.
func (r *Rendering) Errors() []workspace.Located {
	return slices.DeleteFunc(r.Findings(), func(finding workspace.Located) bool { return finding.Severity != fault.SeverityError })
}

func (r *Rendering) refusal(resource Resource, f fault.Fault) workspace.Located {
	path := resource.Desired.PathTo(f.Pointer)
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
