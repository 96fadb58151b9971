package test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Status is how a test ended.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	NotRun  Status = "not run" // a function that it needs could not be called
	Skipped Status = "skipped" // the project lacks the Composition or the XRD that it needs
)

// Result is the outcome of one test.
type Result struct {
	File, Name       string
	Status           Status
	Findings         []Finding
	MissingFunctions []string
	Duration         time.Duration
}

// Finding is one thing that a test has to say.
type Finding struct {
	workspace.Located
	Excerpt string // lines to show below it: a diff, an XR, or what a hook printed
}

func (r *Result) has(severity fault.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == severity })
}

func (r *Result) add(findings ...workspace.Located) {
	for _, finding := range findings {
		r.Findings = append(r.Findings, Finding{Located: finding})
	}
}

func (r *Result) drop(isUnwanted func(workspace.Located) bool) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return isUnwanted(f.Located) })
}

// errorf adds an error, and returns it so that it can be given an excerpt.
func (r *Result) errorf(place workspace.Place, code fault.Code, format string, args ...any) *Finding {
	d := fault.Diagnostic{Severity: fault.SeverityError, Code: code, Fault: fault.At("", format, args...)}
	r.add(workspace.Located{Diagnostic: d, Place: place})
	return &r.Findings[len(r.Findings)-1]
}

func (r *Result) notef(place workspace.Place, code fault.Code, format string, args ...any) {
	r.add(workspace.Located{Diagnostic: fault.Note(code, "", format, args...), Place: place})
}

// skipf says why a test does not run.
func (r *Result) skipf(place workspace.Place, code fault.Code, format string, args ...any) {
	r.Status = Skipped
	r.notef(place, code, format, args...)
}

// fail adds the error that stopped a test. One that knows no line of its own is put at a place.
func (r *Result) fail(err error, place workspace.Place) {
	if broken, isBroken := errors.AsType[*workspace.FileError](err); isBroken {
		r.add(broken.Diagnostics()...)
		return
	}
	if faults, arePlaced := errors.AsType[workspace.Faults](err); arePlaced {
		r.add(faults...)
		return
	}
	misplaced, _ := errors.AsType[placedError](err)
	r.errorf(cmp.Or(misplaced.place, place), fault.InvalidRequest, "%v", err)
}

// addRendering adds what a render found.
func (r *Result) addRendering(rendering *project.Rendering) {
	r.MissingFunctions = slices.Concat(rendering.MissingFunctions(), rendering.NestedFunctions)
	r.add(rendering.Findings()...)
}

// placedError is a fault in a test file.
type placedError struct {
	error
	place workspace.Place
}

// faultAt returns an error at the line of a part of a test file.
func faultAt(part workspace.Document, format string, args ...any) error {
	return placedError{error: fmt.Errorf(format, args...), place: part.Locate("")}
}

// asText lists findings for a file.
func asText(findings []Finding) string {
	var text strings.Builder
	for _, finding := range findings {
		fmt.Fprintf(&text, "%s: %s: %s\n%s", finding.Place, finding.Severity, finding.Text(true), finding.Excerpt)
	}
	return text.String()
}
