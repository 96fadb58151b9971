// Package lint finds what is wrong with compiled steps before they meet a document. It says only what is
// certain from the steps and the schemas: where a schema is absent or open, it says nothing.
package lint

import (
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// severities has each code that report takes.
var severities = map[fault.Code]fault.Severity{
	fault.InvalidRequest:      fault.SeverityError,
	fault.UnknownPath:         fault.SeverityError,
	fault.UnknownKind:         fault.SeverityError,
	fault.SchemaViolation:     fault.SeverityError,
	fault.UnsupportedFunction: fault.SeverityInfo,
	fault.TypeMismatch:        fault.SeverityError,
	fault.DependencyCycle:     fault.SeverityError,
	fault.UnmappedValue:       fault.SeverityWarning,
	fault.Overwritten:         fault.SeverityWarning,
	fault.UnusedPatchSet:      fault.SeverityWarning,
	fault.IgnoredWrite:        fault.SeverityWarning,
	fault.NotPortable:         fault.SeverityInfo,
}

// Refusals returns the faults of a request that would be refused as findings.
func Refusals(err error) []fault.Diagnostic {
	findings := fault.From(err).Diagnostics()
	for i := range findings {
		findings[i].Code = fault.InvalidRequest
	}
	return findings
}

// Spec examines the program of a patch. Either schema may be nil. It fails only at a limit.
func Spec(budget *limit.Budget, program *engine.Program, source, target *schema.Schema) ([]fault.Diagnostic, error) {
	l := newLinter(budget, bareSpec)
	s := scope{
		trace.Source: {name: "the source", shape: source.Shape("", "")},
		trace.Target: {name: "the target", shape: target.Shape("", "")},
	}
	l.checkProgram(program, &s, false)
	l.checkPatchSets(program.PatchSets, &s)
	return l.findings.All(), budget.Err()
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
	findings fault.Diagnostics
	refusals fault.Diagnostics // the findings for which the real function refuses its whole input
	usedSets map[*engine.PatchSet]bool
}

func newLinter(budget *limit.Budget, setting setting) *linter {
	return &linter{budget: budget, setting: setting, usedSets: map[*engine.PatchSet]bool{}}
}

// report adds a finding once, though a step in a patch set is examined wherever the set is used.
func (l *linter) report(code fault.Code, pointer, format string, args ...any) {
	l.findings.Add(fault.Diagnostic{Severity: severities[code], Code: code, Fault: fault.At(pointer, format, args...)})
}

// spend charges the budget, and reports whether the work may go on.
func (l *linter) spend(bytes int) bool { return l.budget.Work(bytes) == nil }
