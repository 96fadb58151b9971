package cli

import (
	"cmp"
	"math"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// lintSummary says what was examined, what was found, and what could not be checked.
func lintSummary(report *project.LintReport) string {
	counts := map[fault.Severity]int{}
	for _, finding := range report.Findings {
		counts[finding.Severity]++
	}
	var examined, found countList
	examined.add(report.Compositions, "Composition")
	examined.add(report.Specs, "spec")
	found.add(counts[fault.SeverityError], "error")
	found.add(counts[fault.SeverityWarning], "warning")
	found.add(counts[fault.SeverityInfo], "note")
	found.add(report.Ignored, "ignored finding")

	summary := examined.or("no Composition") + ": " + found.or("no findings")
	if len(report.Unchecked) > 0 {
		summary += "; could not check " + report.Unchecked.String()
	}
	return summary
}

// countList is a list of counts, less those that are zero.
type countList []string

func (t *countList) add(count int, noun string) {
	if count > 0 {
		*t = append(*t, spelling.Count(count, noun))
	}
}

func (t countList) or(none string) string { return cmp.Or(strings.Join(t, ", "), none) }

func lintJSON(report *project.LintReport) document.Value {
	w := document.NewWriter(nil, math.MaxInt).Open('{')
	w.Key("findings").Open('[')
	for _, f := range report.Findings {
		w.Open('{')
		writePlace(w, f.Place)
		w.Key("severity").String(string(f.Severity))
		w.Key("code").String(string(f.Code))
		w.Key("pointer").String(f.Pointer)
		w.Key("message").String(f.Text(true))
		w.Close('}')
	}
	w.Close(']')
	w.Key("unchecked").Open('[')
	for _, gap := range report.Unchecked {
		w.Open('{')
		writePlace(w, gap.Place)
		w.Key("reason").String(string(gap.Reason))
		w.Key("name").String(gap.Name)
		w.Close('}')
	}
	return document.FromWriter(w.Close(']').Close('}'))
}

func writePlace(w *document.Writer, place workspace.Place) {
	if place.File != "" {
		w.Key("file").String(place.File)
		w.Key("line").Int(place.Line)
	}
}
