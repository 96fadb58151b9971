package fault

import "slices"

// Severity is how much a diagnostic matters.
type Severity string

// The severities. A strict request fails on a warning, so a warning is only for a result that is very likely
// wrong. Other advice has SeverityInfo, and a reply lists it under `notes`.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// Diagnostic is anything that a person is told about one place: an error, a warning, a note or a finding.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Fault
}

// Warning reports something that went through, and is very likely not what the author meant.
// The arguments are as for At.
func Warning(code Code, pointer, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: SeverityWarning, Code: code, Fault: At(pointer, format, args...)}
}

// Note gives advice that never fails a request. The arguments are as for At.
func Note(code Code, pointer, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: SeverityInfo, Code: code, Fault: At(pointer, format, args...)}
}

// Diagnostics returns the faults of the error as diagnostics.
func (e *Error) Diagnostics() []Diagnostic {
	all := make([]Diagnostic, len(e.Faults))
	for i, f := range e.Faults {
		all[i] = Diagnostic{Severity: SeverityError, Code: e.Code, Fault: f}
	}
	return all
}

// Each severity has its own cap, so that a thousand notes cannot hide an error.
const maxPerSeverity = 1000

// Diagnostics is a list that takes each diagnostic once, up to a cap. The zero value is empty.
type Diagnostics struct {
	all    []Diagnostic
	seen   map[identity]bool
	counts map[Severity]int
}

type identity struct {
	severity         Severity
	code             Code
	pointer, message string
	file             string
	line             int
}

// Add appends a diagnostic, and reports whether it was taken.
func (l *Diagnostics) Add(d Diagnostic) bool {
	id := identity{d.Severity, d.Code, d.Pointer, d.Message, d.File, d.Line}
	if l.seen[id] || l.counts[d.Severity] >= maxPerSeverity {
		return false
	}
	l.AddPastCap(d)
	l.seen[id] = true
	return true
}

// AddPastCap appends a diagnostic that must not be lost, such as one that tells of a loss.
func (l *Diagnostics) AddPastCap(d Diagnostic) {
	if l.seen == nil {
		l.seen = map[identity]bool{}
		l.counts = map[Severity]int{}
	}
	l.counts[d.Severity]++
	l.all = append(l.all, d)
}

// Withdraw removes the diagnostics that have turned out to be untrue.
func (l *Diagnostics) Withdraw(untrue func(Diagnostic) bool) {
	l.all = slices.DeleteFunc(l.all, untrue)
}

// Rewrite edits each diagnostic in place.
func (l *Diagnostics) Rewrite(edit func(*Fault)) {
	for i := range l.all {
		edit(&l.all[i].Fault)
	}
}

// All returns the diagnostics in the order of their arrival. Callers must not change the slice.
func (l *Diagnostics) All() []Diagnostic { return l.all }

// Warnings returns the warnings.
func (l *Diagnostics) Warnings() []Diagnostic { return l.withSeverity(SeverityWarning) }

// Notes returns the notes.
func (l *Diagnostics) Notes() []Diagnostic { return l.withSeverity(SeverityInfo) }

func (l *Diagnostics) withSeverity(severity Severity) []Diagnostic {
	var found []Diagnostic
	for _, d := range l.all {
		if d.Severity == severity {
			found = append(found, d)
		}
	}
	return found
}

// Strict turns warnings into the error of a strict request. It returns nil if there are none. That the trace
// was cut short says nothing of the result.
func Strict(warnings []Diagnostic) error {
	var faults List
	for _, warning := range warnings {
		if warning.Code == TraceTruncated {
			continue
		}
		f := warning.Fault
		f.Message = string(warning.Code) + ": " + f.Message
		faults.Add(&Error{Code: StrictWarning, Faults: []Fault{f}})
	}
	return faults.Err()
}
