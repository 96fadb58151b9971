package lint

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Installed says which steps a cluster hands to the real function-patch-and-transform.
type Installed struct {
	Packages document.Value // see pipeline.PackageNames
	// PresumeReal takes a function for the real one unless its name or its package is Patchbay's.
	PresumeReal bool
}

func (i Installed) isReal(function string) bool {
	packageName := i.Packages.Get(function).Str()
	if strings.HasSuffix(packageName, patchtransform.Builtin.Name) {
		return true
	}
	return i.PresumeReal && !strings.Contains(packageName, "patchbay") && !strings.Contains(function, "patchbay")
}

// Refused returns an error for each thing in a pipeline that Patchbay runs and the real function refuses.
func Refused(budget *limit.Budget, c *reconcile.Composition, source document.Value, installed Installed) []fault.Diagnostic {
	l := newLinter(budget, pipelineComposition)
	for i, step := range c.Pipeline {
		f, isPatches := step.Function.(*patchtransform.Function)
		written := source.Dig("spec", "pipeline").Item(i)
		if c.Classic || !isPatches || !installed.isReal(written.Dig("functionRef", "name").Str()) {
			continue
		}
		for n, t := range f.Templates {
			l.checkTemplatePortability(t, written.Dig("input", "resources").Item(n))
		}
		for _, patch := range f.Steps() {
			l.checkPortability(patch)
		}
	}
	return l.refusals.All()
}

func (l *linter) checkTemplatePortability(t *patchtransform.Template, written document.Value) {
	if t.When != nil {
		l.reportCondition(t.Pointer)
	}
	for i, check := range written.Get("readinessChecks").Items() {
		condition := check.Get("matchCondition")
		isWhole := condition.Get("type").Str() != "" && condition.Get("status").Str() != ""
		if check.Get("type").Str() == "MatchCondition" && condition.IsSet() && !isWhole {
			l.refuse(t.Pointer+"/readinessChecks/"+strconv.Itoa(i)+"/matchCondition",
				"function-patch-and-transform refuses a matchCondition that lacks its type or its status")
		}
	}
}

// refuse notes what Crossplane or its function does not accept.
func (l *linter) refuse(pointer, format string, args ...any) {
	l.report(fault.NotPortable, pointer, format, args...)
	l.refusals.Add(fault.Diagnostic{Severity: fault.SeverityError, Code: fault.NotPortable, Fault: fault.At(pointer, format, args...)})
}

// withdrawNotesOf drops the notes that say what one of some errors does.
func (l *linter) withdrawNotesOf(refusals []fault.Diagnostic) {
	said := map[[2]string]bool{}
	for _, refusal := range refusals {
		said[[2]string{refusal.Pointer, refusal.Message}] = refusal.Severity == fault.SeverityError
	}
	l.findings.Withdraw(func(d fault.Diagnostic) bool {
		return d.Severity == fault.SeverityInfo && said[[2]string{d.Pointer, d.Message}]
	})
}
