package cli

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

var resourceStyles = map[reconcile.Status]style{
	reconcile.Rendered: green, reconcile.Blocked: yellow, reconcile.Skipped: yellow, reconcile.Invalid: red, reconcile.Deleted: red,
}

// explainRender follows the trace with what became of each resource.
func (o outcome) explainRender(reply *reconcile.Result, err error) {
	if o.subject != "" {
		o.line(bold.of("== " + o.subject))
	}
	if err != nil {
		o.explain(traceOf(err), renderRoles)
		return
	}
	o.explain(reply.Trace, renderRoles)
	o.line()
	width := 0
	for _, resource := range reply.Resources {
		width = max(width, min(len(resource.Name), longestValue))
	}
	for _, resource := range reply.Resources {
		o.line(resourceStyles[resource.Status].of(fmt.Sprintf("%-9s", resource.Status)),
			plain.of(fmt.Sprintf("%-*s  ", width, resource.Name)), faint.of(prospectOf(resource)))
	}
	summary := "the XR is " + readiness(reply.Composite.Ready)
	if reply.Settled {
		summary += ", and settled at reconcile " + fmt.Sprint(reply.Passes)
	}
	o.line(faint.of(summary))
}

var prospects = map[reconcile.Action]string{
	reconcile.Create: "would be created", reconcile.Update: "would be updated", reconcile.Delete: "would be deleted", reconcile.None: "unchanged",
}

func prospectOf(resource *reconcile.Resource) string {
	switch {
	case resource.WaitingFor != nil && resource.WaitingFor.Resource != "":
		return fmt.Sprintf("waits for resource %q", resource.WaitingFor.Resource)
	case resource.WaitingFor != nil:
		return "waits for " + renderRoles[resource.WaitingFor.Document] + " " + resource.WaitingFor.Path
	case resource.Status == reconcile.Rendered:
		return prospects[resource.Action] + ", " + readiness(resource.Ready)
	case resource.Status == reconcile.Invalid:
		return "would be refused"
	case resource.Status == reconcile.Skipped:
		return "its condition is false"
	default:
		return prospects[resource.Action]
	}
}

func readiness(ready bool) string {
	if ready {
		return "ready"
	}
	return "not ready"
}

// tellOfTrouble says what the stream of resources cannot show. It reports whether any of that is a warning.
func (o outcome) tellOfTrouble(result *reconcile.Result) (warned bool) {
	blockedAt := map[string]string{}
	for _, entry := range result.Trace.Entries {
		if entry.Status == trace.Blocked {
			blockedAt[entry.Resource] = entry.Step.Pointer
		}
	}
	for _, resource := range result.Resources {
		if resource.Status == reconcile.Blocked {
			o.say(fault.Note(fault.Blocked, blockedAt[resource.Name], "resource %q is left out: it %s", resource.Name, prospectOf(resource)))
		}
		for _, f := range resource.Errors {
			warned = true
			warning := fault.Warning("invalid", resource.Blame(f), "a cluster would refuse resource %q: %s", resource.Name, f.Message)
			warning.Detail = f.Detail
			o.say(warning)
		}
	}
	if result.Passes > 0 && !result.Settled {
		warned = true
		o.say(fault.Warning("unsettled", "/composition", "the resources still change after %d reconciles", result.Passes))
	}
	return warned
}
