package functionserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Each result becomes an event of the XR at every reconcile, and Kubernetes drops events that come too often.
const (
	mostMessages   = 10
	longestMessage = 1000 // in characters
)

func warningResults(input document.Value, record *trace.Trace) []pipeline.Result {
	if record == nil {
		return nil
	}
	warnings := slices.DeleteFunc(record.Diagnostics.Warnings(), hasResultAlready)
	var results []pipeline.Result
	for _, warning := range warnings[:min(len(warnings), mostMessages)] {
		results = append(results, pipeline.Result{
			Severity: pipeline.SeverityWarning,
			Reason:   reasonFor(warning.Code),
			Message:  describe(input, warning.Fault),
		})
	}
	if more := len(warnings) - mostMessages; more > 0 {
		results[mostMessages-1].Message += fmt.Sprintf("; and %d more warnings", more)
	}
	return results
}

// hasResultAlready finds the warnings that patch-and-transform gives in the real function's words.
func hasResultAlready(warning fault.Diagnostic) bool {
	return warning.Code == fault.RequiredIgnored || warning.Code == fault.ReadinessUnknown
}

func fatalResult(input document.Value, failure *fault.Error) pipeline.Result {
	var messages []string
	for _, f := range failure.Faults[:min(len(failure.Faults), mostMessages)] {
		messages = append(messages, describe(input, f))
	}
	if more := len(failure.Faults) - len(messages) + failure.Omitted; more > 0 {
		messages = append(messages, fmt.Sprintf("and %d more", more))
	}
	return pipeline.Result{Severity: pipeline.SeverityFatal, Reason: reasonFor(failure.Code), Message: strings.Join(messages, "; ")}
}

// describe starts a message with its place in the input, as a field path.
func describe(input document.Value, f fault.Fault) string {
	whole := document.NewObject(document.Field(strings.TrimPrefix(service.FunctionInput, "/"), input))
	pathOf := func(pointer string) string { return whole.PathTo(pointer).String() }
	place := pathOf(f.Pointer)
	if f.File != "" {
		place += ", " + f.File
	}
	if f.Line > 0 {
		place += fmt.Sprintf(", line %d", f.Line)
	}
	if place != "" {
		place += ": "
	}
	return fmt.Sprintf("%.*s", longestMessage, place+f.Citing(pathOf).Text(true))
}

// reasonFor spells a code as Kubernetes spells reasons: near_miss is NearMiss.
func reasonFor(code fault.Code) string {
	var reason strings.Builder
	for word := range strings.SplitSeq(string(code), "_") {
		reason.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return reason.String()
}
