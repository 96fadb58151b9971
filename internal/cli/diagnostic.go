package cli

import (
	"errors"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
)

type severity string

const (
	severityError   severity = "error"
	severityWarning severity = "warning"
	severityInfo    severity = "info"
)

var severityStyles = map[severity]style{severityError: red, severityWarning: yellow, severityInfo: cyan}

// diagnostic is an error, a warning or a finding, at its place.
type diagnostic struct {
	place
	severity               severity
	code, pointer, message string
}

// tell writes `file:line: message` for an error, and otherwise names the severity and the code too.
func (p *printer) tell(d diagnostic) {
	if d.severity == severityError {
		p.line(bold.of(d.String()+": "), red.of(d.message))
		return
	}
	p.tellInFull(d)
}

func (p *printer) tellInFull(d diagnostic) {
	spans := []span{bold.of(d.String() + ": "), severityStyles[d.severity].of(string(d.severity) + ": "), plain.of(d.message)}
	if d.code != "" {
		spans = append(spans, faint.of(" ["+d.code+"]"))
	}
	p.line(spans...)
}

// failToRead tells of a file that could not be read as documents. It returns any other error as it is.
func (s *session) failToRead(err error) error {
	broken, isFileError := errors.AsType[*fileError](err)
	if !isFileError {
		return err
	}
	for _, d := range broken.diagnostics() {
		s.stderr.tell(d)
	}
	return errReported
}

// outcome tells on standard error how the service answered one request.
type outcome struct {
	*printer
	request *request
	subject string // starts each message, where there are several requests
}

func (o outcome) say(level severity, code string, f fault.Fault) {
	d := o.request.diagnose(level, code, f)
	if o.subject != "" {
		d.message = o.subject + ": " + d.message
	}
	o.tell(d)
}

func (o outcome) warn(trace *engine.Trace) {
	for _, w := range trace.Warnings {
		o.say(severityWarning, string(w.Code), fault.Fault{Pointer: w.Pointer, Message: w.Message})
	}
}

// fail tells of an error, after the warnings that led up to it.
func (o outcome) fail(err error) error {
	failure := fault.From(err)
	if trace := traceOf(err); trace != nil && failure.Code != fault.StrictWarning {
		o.warn(trace)
	}
	for _, f := range failure.Faults {
		o.say(severityError, string(failure.Code), f)
	}
	if failure.Omitted > 0 {
		o.say(severityError, string(failure.Code), fault.Fault{Message: fmt.Sprintf("and %d more", failure.Omitted)})
	}
	return errReported
}

// traceOf returns the trace up to a failure, or nil if nothing ran.
func traceOf(err error) *engine.Trace {
	if failedRun, ok := errors.AsType[*service.RunError](err); ok {
		return failedRun.Trace
	}
	return nil
}
