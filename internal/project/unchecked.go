package project

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Reason is why lint could not check something.
type Reason string

// The reasons.
const (
	NoXRD           Reason = "no_xrd"
	NoCRD           Reason = "no_crd"
	NoSchema        Reason = "no_schema"
	OutsideFunction Reason = "outside_function"
	NoTemplates     Reason = "no_templates"
	NotParsed       Reason = "not_parsed"
	InChart         Reason = "in_chart"
)

// Gap is something that lint could not check.
type Gap struct {
	Reason Reason
	Name   string          // of the Composition, the kind, the spec, the function or the file
	Place  workspace.Place // the first at which it was met
}

// finding returns the error that a gap is where schemas are required.
func (g Gap) finding() (workspace.Located, bool) {
	var f fault.Fault
	switch g.Reason {
	case NoXRD:
		f = fault.At("", "there is no XRD for %s", g.Name)
	case NoCRD:
		f = fault.At("", "there is no CRD for %s", g.Name)
	case NoSchema:
		f = fault.At("", "the spec has no schema for its source or its target")
	default:
		return workspace.Located{}, false
	}
	return workspace.Located{Diagnostic: fault.Diagnostic{Severity: fault.SeverityError, Code: fault.SchemaMissing, Fault: f}, Place: g.Place}, true
}

// Unchecked lists gaps: each Composition without an XRD, and each other gap once.
type Unchecked []Gap

func (u *Unchecked) add(gap Gap) {
	isSame := func(other Gap) bool { return other.Reason == gap.Reason && other.Name == gap.Name }
	if gap.Reason == NoXRD || !slices.ContainsFunc(*u, isSame) {
		*u = append(*u, gap)
	}
}

// String counts the gaps, as in "1 Composition without an XRD, 4 kinds without a CRD".
func (u Unchecked) String() string {
	var parts []string
	for _, wording := range []struct {
		reason     Reason
		noun, rest string
	}{
		{NoXRD, "Composition", "without an XRD"},
		{NoCRD, "kind", "without a CRD"},
		{NoSchema, "spec", "without a schema"},
		{OutsideFunction, "outside function", "(" + strings.Join(u.names(OutsideFunction), ", ") + ")"},
		{NoTemplates, "Composition", "without a --template-dir"},
		{NotParsed, "unreadable file", "(" + Sample(u.names(NotParsed)) + ")"},
		{InChart, "Helm template", "with Compositions or XRDs (" + Sample(u.names(InChart)) + ")"},
	} {
		if count := len(u.names(wording.reason)); count > 0 {
			parts = append(parts, spelling.Count(count, wording.noun)+" "+wording.rest)
		}
	}
	return strings.Join(parts, ", ")
}

// asReason continues a message which says that there is nothing to do.
func (u Unchecked) asReason() string {
	if len(u) == 0 {
		return ""
	}
	return ", but for " + u.String() + "; give what helm template prints"
}

// chartGaps names the templates of Helm charts that hold Compositions or XRDs.
func (p *Project) chartGaps() Unchecked {
	var gaps Unchecked
	for _, chart := range p.Charts() {
		for _, f := range chart.Manifests {
			gaps = append(gaps, Gap{Reason: InChart, Name: f.Name, Place: workspace.Place{File: f.Name, Line: 1}})
		}
	}
	return gaps
}

func (u Unchecked) names(reason Reason) []string {
	var names []string
	for _, gap := range u {
		if gap.Reason == reason {
			names = append(names, gap.Name)
		}
	}
	return names
}
