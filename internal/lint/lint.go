// Package lint finds what is wrong with compiled steps before they meet a document. It says only what is
// certain from the steps and the schemas: where a schema is absent or open, it says nothing.
package lint

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Code names a class of finding for programs.
type Code string

// The codes.
const (
	InvalidRequest  Code = "invalid_request"
	UnknownPath     Code = "unknown_path"
	TypeMismatch    Code = "type_mismatch"
	DependencyCycle Code = "dependency_cycle"
	UnmappedValue   Code = "unmapped_value"
	Overwritten     Code = "overwritten"
	UnusedPatchSet  Code = "unused_patch_set"
	IgnoredWrite    Code = "ignored_write"
	NotPortable     Code = "not_portable"
)

var severities = map[Code]Severity{
	InvalidRequest: Error, UnknownPath: Error, TypeMismatch: Error, DependencyCycle: Error,
	UnmappedValue: Warning, Overwritten: Warning, UnusedPatchSet: Warning, IgnoredWrite: Warning,
	NotPortable: Info,
}

// The limit is on each severity, so that a thousand notes cannot hide an error.
const maxFindingsPerSeverity = 1000

// Finding is one thing worth a look, in one place.
type Finding struct {
	Severity Severity
	Code     Code
	Pointer  string
	Message  string
}

// Refusals returns the faults of a request that would be refused as findings.
func Refusals(err error) (findings []Finding) {
	if err == nil {
		return nil
	}
	for _, f := range fault.From(err).Faults {
		findings = append(findings, Finding{Severity: Error, Code: InvalidRequest, Pointer: f.Pointer, Message: f.Message})
	}
	return findings
}

// Spec examines the program of a patch. Either schema may be nil. It fails only at a limit.
func Spec(budget *limit.Budget, program *engine.Program, source, target *schema.Schema) ([]Finding, error) {
	l := newLinter(budget, bareSpec)
	s := scope{
		engine.Source: {name: "the source", shape: source.Shape("", "")},
		engine.Target: {name: "the target", shape: target.Shape("", "")},
	}
	l.checkProgram(program, &s, false)
	l.checkPatchSets(program.PatchSets, &s)
	return l.findings, l.refusal
}

// setting is where steps are written, which decides what they mean and what would run them in Crossplane.
type setting int

const (
	bareSpec setting = iota
	classicComposition
	pipelineComposition
)

type linter struct {
	budget   *limit.Budget
	setting  setting
	findings []Finding
	reported map[Finding]bool
	counts   map[Severity]int
	usedSets map[*engine.PatchSet]bool
	refusal  error // the limit that stopped the work
}

func newLinter(budget *limit.Budget, setting setting) *linter {
	return &linter{
		budget: budget, setting: setting,
		reported: map[Finding]bool{}, counts: map[Severity]int{}, usedSets: map[*engine.PatchSet]bool{},
	}
}

// report adds a finding once, though a step in a patch set is examined wherever the set is used.
func (l *linter) report(code Code, pointer, format string, args ...any) {
	f := Finding{Severity: severities[code], Code: code, Pointer: pointer, Message: fmt.Sprintf(format, args...)}
	if !l.reported[f] && l.counts[f.Severity] < maxFindingsPerSeverity {
		l.reported[f], l.findings = true, append(l.findings, f)
		l.counts[f.Severity]++
	}
}

// spend charges the budget, and reports whether the work may go on.
func (l *linter) spend(bytes int) bool {
	if l.refusal == nil {
		l.refusal = l.budget.Work(bytes)
	}
	return l.refusal == nil
}
