package cli

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/compose"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
)

var resourceStyles = map[compose.Status]style{
	compose.Rendered: green, compose.Blocked: yellow, compose.Skipped: yellow, compose.Invalid: red, compose.Deleted: red,
}

// explainRender follows the trace with what became of each resource.
func (o outcome) explainRender(reply *service.RenderReply, err error) {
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

var prospects = map[compose.Action]string{
	compose.Create: "would be created", compose.Update: "would be updated", compose.Delete: "would be deleted", compose.None: "unchanged",
}

func prospectOf(resource *compose.Resource) string {
	switch {
	case resource.WaitingFor != nil:
		return "waits for " + renderRoles[resource.WaitingFor.Document] + " " + resource.WaitingFor.Path
	case resource.Status == compose.Rendered:
		return prospects[resource.Action] + ", " + readiness(resource.Ready)
	case resource.Status == compose.Invalid:
		return "would be refused"
	case resource.Status == compose.Skipped:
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
func (o outcome) tellOfTrouble(result *compose.Result) (warned bool) {
	blockedAt := map[string]string{}
	for _, entry := range result.Trace.Entries {
		if entry.Status == engine.Blocked {
			blockedAt[entry.Resource] = entry.Step.Pointer
		}
	}
	for _, resource := range result.Resources {
		if resource.Status == compose.Blocked {
			o.say(severityInfo, "blocked", fault.Fault{Pointer: blockedAt[resource.Name],
				Message: fmt.Sprintf("resource %q is left out: it %s", resource.Name, prospectOf(resource))})
		}
		for _, f := range resource.Errors {
			warned = true
			f.Pointer = resource.Blame(f)
			f.Message = fmt.Sprintf("a cluster would refuse resource %q: %s", resource.Name, strings.TrimSuffix(f.Message, " (set at "+f.Pointer+")"))
			o.say(severityWarning, "invalid", f)
		}
	}
	if result.Passes > 0 && !result.Settled {
		warned = true
		o.say(severityWarning, "unsettled", fault.Fault{Pointer: "/composition", Message: fmt.Sprintf("the resources still change after %d reconciles", result.Passes)})
	}
	return warned
}
