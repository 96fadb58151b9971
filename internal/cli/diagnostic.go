package cli

import (
	"errors"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var severityStyles = map[fault.Severity]style{fault.SeverityError: red, fault.SeverityWarning: yellow, fault.SeverityInfo: cyan}

// unplaced is a message that is about no file.
func unplaced(severity fault.Severity, message string) workspace.Located {
	return workspace.Located{Diagnostic: fault.Diagnostic{Severity: severity, Fault: fault.Fault{Message: message}}}
}

// tell writes `file:line: message` for an error, and otherwise names the severity and the code too.
func (p *printer) tell(d workspace.Located) {
	if d.Severity == fault.SeverityError {
		p.line(bold.of(d.Place.String()+": "), red.of(d.Text(true)))
		return
	}
	p.tellInFull(d)
}

func (p *printer) tellInFull(d workspace.Located) {
	spans := []span{bold.of(d.Place.String() + ": "), severityStyles[d.Severity].of(string(d.Severity) + ": "), plain.of(d.Text(true))}
	if d.Code != "" {
		spans = append(spans, faint.of(" ["+string(d.Code)+"]"))
	}
	p.line(spans...)
}

// tellError tells of an error that ended a command, unless the command has done so.
func (p *printer) tellError(err error) {
	broken, isFileError := errors.AsType[*workspace.FileError](err)
	switch {
	case isFileError:
		for _, d := range broken.Diagnostics() {
			p.tell(d)
		}
	case errors.Is(err, errReported):
	case errors.Is(err, errStrict): // it may be joined from many XRs
		p.tell(unplaced(fault.SeverityError, errStrict.Error()))
	default:
		p.tell(unplaced(fault.SeverityError, err.Error()))
	}
}

// refuseBrokenFiles prints the syntax errors of a project, and fails if there are any.
func (s *session) refuseBrokenFiles(p *project.Project) error {
	for _, syntaxError := range p.SyntaxErrors() {
		s.stderr.tell(syntaxError)
	}
	if len(p.Broken) > 0 {
		return errReported
	}
	return nil
}

// outcome tells on standard error how the service answered one request.
type outcome struct {
	*printer
	origins workspace.Origins
	subject string          // starts each message, where there are several requests
	told    map[string]bool // if not nil, what is in it is not said again
}

func (o outcome) say(diagnostics ...fault.Diagnostic) {
	for _, d := range diagnostics {
		placed := o.origins.Place(d)
		if o.subject != "" && o.subject != placed.Place.File && !strings.HasPrefix(o.subject, placed.Place.File+":") {
			placed.Message = o.subject + ": " + placed.Message
		}
		if o.told != nil {
			said := placed.Place.String() + placed.Text(true)
			if o.told[said] {
				continue
			}
			o.told[said] = true
		}
		o.tell(placed)
	}
}

func (o outcome) warn(record *trace.Trace) { o.say(record.Diagnostics.All()...) }

// fail tells of an error, after the warnings that led up to it.
func (o outcome) fail(err error) error {
	failure := fault.From(err)
	if failure.Code != fault.StrictWarning {
		o.warn(project.TraceOf(err))
	}
	o.say(failure.Diagnostics()...)
	if failure.Omitted > 0 {
		o.say(fault.New(failure.Code, "", "and %d more", failure.Omitted).Diagnostics()...)
	}
	return reported(failure.Code)
}

// reported is the error that ends a command once it has printed a failure with this code.
func reported(code fault.Code) error {
	if code == fault.StrictWarning {
		return errStrict
	}
	return errReported
}
