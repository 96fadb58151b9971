package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

var resourceStyles = map[reconcile.Status]style{
	reconcile.Rendered: green, reconcile.Blocked: yellow, reconcile.Skipped: yellow, reconcile.Invalid: red, reconcile.Deleted: red,
}

// explainRender follows the trace with what became of each resource.
func (o outcome) explainRender(done *project.Rendering) {
	if o.subject != "" {
		o.line(bold.of("== " + o.subject))
	}
	if done.Err != nil {
		o.explainFailure(done.Err, renderRoles)
		return
	}
	o.explain(done.Result.Trace, renderRoles)
	for _, result := range done.Result.Results {
		o.line(faint.of(fmt.Sprintf("%-9s", "result")), plain.of(fmt.Sprintf("%s of step %s: %s", result.Severity, result.Step, result.Message)))
	}
	o.line()
	resources := done.Resources()
	width := 0
	for _, resource := range resources {
		width = max(width, min(len(resource.Title), longestValue))
	}
	for _, resource := range resources {
		o.line(resourceStyles[resource.Status].of(fmt.Sprintf("%-9s", resource.Status)),
			plain.of(fmt.Sprintf("%-*s  ", width, resource.Title)), faint.of(describeOutcome(resource.Resource)))
	}
	summary := "the XR is " + readiness(done.Result.Composite.Ready)
	if done.Result.Settled {
		summary += ", and settled at reconcile " + fmt.Sprint(done.Result.Passes)
	}
	if why := done.Result.Composite.WhyNotReady; why != "" {
		summary += ": " + why
	}
	o.line(faint.of(summary))
}

var actionTexts = map[reconcile.Action]string{
	reconcile.Create: "would be created", reconcile.Update: "would be updated", reconcile.Delete: "would be deleted", reconcile.None: "unchanged",
}

func describeOutcome(resource *reconcile.Resource) string {
	switch {
	case resource.WaitingFor != nil && resource.WaitingFor.Resource != "":
		return fmt.Sprintf("waits for resource %q", resource.WaitingFor.Resource)
	case resource.WaitingFor != nil:
		return "waits for " + renderRoles[resource.WaitingFor.Document] + " " + resource.WaitingFor.Path
	case resource.Status == reconcile.Rendered:
		return actionTexts[resource.Action] + ", " + readiness(resource.Ready)
	case resource.Status == reconcile.Invalid:
		return "would be refused"
	case resource.Status == reconcile.Skipped:
		return "is left out by a condition or a function"
	default:
		return actionTexts[resource.Action]
	}
}

func readiness(ready bool) string {
	if ready {
		return "ready"
	}
	return "not ready"
}

// report tells of a render that went through, and fails a strict run that drew a warning.
func (r *rendering) report(o outcome, done *project.Rendering) error {
	diagnostics := slices.Concat(r.withManagedFieldsOnce(done.Result.Trace.Diagnostics.All()), resourceDiagnostics(done))
	o.say(diagnostics...)
	isWarning := func(d fault.Diagnostic) bool { return d.Severity == fault.SeverityWarning }
	if r.strict && (slices.ContainsFunc(diagnostics, isWarning) || len(done.Result.Trace.Diagnostics.Warnings()) > 0) {
		return errStrict
	}
	return nil
}

// withManagedFieldsOnce keeps only a run's first warning of missing managedFields. An export lacks them everywhere or nowhere.
func (r *rendering) withManagedFieldsOnce(diagnostics []fault.Diagnostic) []fault.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d fault.Diagnostic) bool {
		if d.Code != fault.ManagedFieldsMissing {
			return false
		}
		told := r.toldOfManagedFields
		r.toldOfManagedFields = true
		return told
	})
}

// resourceDiagnostics tells of the resources that are blocked or invalid, and of a render that does not settle.
// The printed stream shows none of that.
func resourceDiagnostics(done *project.Rendering) []fault.Diagnostic {
	blockedAt := map[string]string{}
	for _, entry := range done.Result.Trace.Entries {
		if entry.Status == trace.Blocked {
			blockedAt[strings.Join(append(slices.Clip(entry.NestedIn), entry.Resource), "/")] = entry.Step.Pointer
		}
	}
	var diagnostics []fault.Diagnostic
	for _, resource := range done.Resources() {
		if resource.Status == reconcile.Blocked {
			pointer := cmp.Or(blockedAt[resource.Title], "/composition/spec/pipeline")
			diagnostics = append(diagnostics, fault.Note(fault.Blocked, pointer, "resource %q is left out: it %s", resource.Title, describeOutcome(resource.Resource)))
		}
		for _, f := range resource.Errors {
			origin := resource.OriginOf(resource.Desired.PathTo(f.Pointer)).Writer()
			warning := fault.Warning("invalid", origin.Pointer, "a cluster would refuse resource %q: %s", resource.Title, f.Message)
			warning.Detail = f.Detail
			warning.File = origin.File
			warning.Line = origin.Line
			diagnostics = append(diagnostics, warning)
		}
	}
	if done.Result.Passes > 0 && !done.Result.Settled && done.Result.Stopped == nil {
		diagnostics = append(diagnostics, fault.Warning("unsettled", "/composition", "the resources still change after %d reconciles", done.Result.Passes))
	}
	return diagnostics
}
