package patchbay

import (
	"context"
	"errors"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Severity is how much a diagnostic matters.
type Severity string

// The severities. A strict call fails on a warning, and never on a note.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// Diagnostic is an error, a warning, a note or a finding of Lint.
type Diagnostic struct {
	Severity Severity
	// Code names the class, as the HTTP API does: "near_miss", "step_failed" and so on.
	Code string
	// Pointer is a JSON Pointer whose first part names the input as the HTTP API does, such as /spec/0/toFieldPath.
	Pointer string
	// Path is the field that a forbidden_write would have changed, as a field path.
	Path string
	// Line counts from 1 in the text at Pointer, for a fault in its syntax or in a template. Otherwise it is 0.
	Line int
	// Message quotes no value from a document, and so is safe to log. Detail, which may be empty, can quote one.
	Message, Detail string
}

func newDiagnostics(all []fault.Diagnostic) []Diagnostic {
	var diagnostics []Diagnostic
	for _, d := range all {
		diagnostics = append(diagnostics, Diagnostic{
			Severity: Severity(d.Severity),
			Code:     string(d.Code),
			Pointer:  d.Pointer,
			Path:     d.Path,
			Line:     d.Line,
			Message:  d.Message,
			Detail:   d.Detail,
		})
	}
	return diagnostics
}

// Error is the failure of a call. There is never a result beside it.
type Error struct {
	// Code names the class, as the HTTP API does: "invalid_request", "step_failed", "forbidden_write",
	// "limit_exceeded" and so on.
	Code string
	// Diagnostics are the faults that were found, up to 50, and then the warnings that led up to them.
	Diagnostics []Diagnostic
	// Trace holds the steps up to the failure, if the call asked to explain.
	Trace []Step

	message string
	cause   error
}

// Error lists each fault's pointer and message. It quotes no value from a document.
func (e *Error) Error() string { return e.message }

// Unwrap returns the context's error if that is what ended the call, and otherwise nil.
func (e *Error) Unwrap() error { return e.cause }

func newError(ctx context.Context, err error) error {
	failure := fault.From(err)
	e := &Error{Code: string(failure.Code), Diagnostics: newDiagnostics(failure.Diagnostics()), message: failure.Error()}
	if failure.Code == fault.Canceled {
		e.cause = ctx.Err()
	}
	if run, ran := errors.AsType[*service.RunError](err); ran && run.Trace != nil {
		e.Trace = newSteps(run.Trace)
		if failure.Code != fault.StrictWarning {
			e.Diagnostics = append(e.Diagnostics, newDiagnostics(run.Trace.Diagnostics.Warnings())...)
		}
	}
	return e
}

// Step says what one step did.
type Step struct {
	Pointer string // where the step is written
	Name    string
	Type    string
	// Status is "applied", "skipped", "blocked" or "failed". Message says why a step was not applied.
	Status, Message string
	// Resource and PipelineStep are set in a render.
	Resource, PipelineStep string
	Reads                  []Read
	Writes                 []Write
}

// Read is a field that a step looked up. Past 8 MiB of values in a trace, all of them are zero.
type Read struct {
	Document string // "source", "target" or "environment"; a function may read others
	Path     string
	Found    bool
	Value    Document
}

// Write is a field that a step wrote. Before is zero if it added the field, and After if it removed it.
type Write struct {
	Document      string
	Path          string
	Before, After Document
}

func newSteps(record *trace.Trace) []Step {
	if record.Level == trace.None {
		return nil
	}
	steps := make([]Step, len(record.Entries))
	for i := range record.Entries {
		steps[i] = newStep(&record.Entries[i], record.ShowsValues())
	}
	return steps
}

func newStep(entry *trace.Entry, withValues bool) Step {
	step := Step{
		Pointer:      entry.Step.Pointer,
		Name:         entry.Step.Name,
		Type:         entry.Step.Type,
		Status:       string(entry.Status),
		Message:      entry.Message,
		Resource:     entry.Resource,
		PipelineStep: entry.PipelineStep,
	}
	for _, r := range entry.Reads {
		read := Read{Document: r.Document.String(), Path: r.Path, Found: r.Found()}
		if withValues {
			read.Value = newDocument(r.Value.Redacted())
		}
		step.Reads = append(step.Reads, read)
	}
	for _, w := range entry.Writes {
		write := Write{Document: w.Document.String(), Path: w.Text}
		if withValues {
			write.Before = newDocument(w.Before.Redacted())
			write.After = newDocument(w.After.Redacted())
		}
		step.Writes = append(step.Writes, write)
	}
	return step
}
