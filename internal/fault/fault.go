// Package fault says what went wrong and where: a code, JSON Pointers and messages for a person.
//
// A Message never quotes a value from a document, since documents hold secrets. Text that does goes
// in Detail, which is shown only to a caller who asked for values.
package fault

import (
	"errors"
	"strings"
)

// Fault is one thing wrong in one place.
type Fault struct {
	Pointer string // RFC 6901
	Message string
	Detail  string // may quote documents
	File    string // set if the text at Pointer is a file that the request names, such as a template
	Path    string // the field of a document that it is about, as a field path; set for a forbidden write
	Line    int    // from 1; 0 unless the fault is in the syntax
	Column  int
	Related []Related
}

// Text is the message, followed by the detail if document values may be shown.
func (f Fault) Text(withValues bool) string {
	if withValues && f.Detail != "" {
		return f.Message + ": " + f.Detail
	}
	return f.Message
}

// FieldConflict is a field that an apply would change and another manager owns.
type FieldConflict struct {
	Manager           string
	Path              string // names list items by the values of their keys
	PathWithoutValues string
}

// Error is a failure with every fault that was found.
type Error struct {
	Code      Code
	Faults    []Fault
	Omitted   int // faults found past the cap
	Conflicts []FieldConflict
	Limit     string // the setting that refused the request, if one did
	// Unanswered says that an outside function gave no reply, so the error tells nothing about the request itself.
	Unanswered bool
}

// New returns an error with one fault. The arguments are as for At.
func New(code Code, pointer, format string, args ...any) *Error {
	return &Error{Code: code, Faults: []Fault{At(pointer, format, args...)}}
}

// Invalid reports a request that can never work.
func Invalid(pointer, format string, args ...any) *Error {
	return New(InvalidRequest, pointer, format, args...)
}

// Failed reports a step that cannot run on the documents at hand. The run adds the pointer.
func Failed(format string, args ...any) *Error {
	return New(StepFailed, "", format, args...)
}

// IsStepFailure tells a failure on the documents at hand from a limit, which ends the whole request.
func IsStepFailure(err error) bool { return err != nil && From(err).Code == StepFailed }

// WithDetail adds text that may quote documents to the first fault.
func (e *Error) WithDetail(detail string) *Error {
	e.Faults[0].Detail = detail
	return e
}

func (e *Error) Error() string {
	parts := make([]string, len(e.Faults))
	for i, f := range e.Faults {
		parts[i] = f.Message
		if f.Pointer != "" {
			parts[i] = f.Pointer + ": " + f.Message
		}
	}
	return strings.Join(parts, "; ")
}

// From returns the Error in err. Any other error is a defect of ours, and its text may hold anything.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return New(Internal, "", "internal error").WithDetail(err.Error())
}

// EndsRequest reports whether err is about the request as a whole, such as a limit, and not about the place
// where it came up. Code that tolerates a failure must still pass such an error on.
func EndsRequest(err error) bool {
	if err == nil {
		return false
	}
	code := From(err).Code
	return code == LimitExceeded || code == Canceled || code == Overloaded || code == Internal
}

// Rewrite returns a copy of err with each fault edited. It returns nil for nil.
func Rewrite(err error, edit func(*Fault)) error {
	if err == nil {
		return nil
	}
	rewritten := *From(err)
	rewritten.Faults = append([]Fault(nil), rewritten.Faults...)
	for i := range rewritten.Faults {
		edit(&rewritten.Faults[i])
	}
	return &rewritten
}

// Under moves the pointers of err below prefix. It returns nil for nil.
func Under(prefix string, err error) error {
	return Rewrite(err, func(f *Fault) { f.Pointer = prefix + f.Pointer })
}

// About starts each message of err with subject. It returns nil for nil.
func About(subject string, err error) error {
	return Rewrite(err, func(f *Fault) { f.Message = subject + ": " + f.Message })
}
