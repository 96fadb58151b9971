package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/lint"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Linter examines the Compositions and specs of a project.
type Linter struct {
	Service  *service.Service
	Progress workspace.Progress
	// XRD, if given, is taken for a project's only Composition whatever it defines, since a mismatch is worth a finding.
	XRD workspace.Document
	// SourceSchema and TargetSchema, if given, take the place of a spec's own.
	SourceSchema, TargetSchema workspace.Document
	// RequireSchemas makes an error of each schema that is missing.
	RequireSchemas bool
}

// LintReport is what lint found, and what it could not look at.
type LintReport struct {
	Findings            []workspace.Located
	Compositions, Specs int
	Ignored             int // findings that a flag or a comment left out
	Unchecked           Unchecked
}

// examination is the outcome for one Composition or spec.
type examination struct {
	findings []workspace.Located
	gaps     []Gap
}

// Lint examines a project. A file that does not parse is a finding.
func (l *Linter) Lint(ctx context.Context, p *Project) (*LintReport, error) {
	subjects := p.inReadingOrder(slices.Concat(p.Compositions, p.Specs))
	passedOver := p.chartGaps()
	if len(subjects)+len(p.Broken) == 0 {
		return nil, errors.New("there is nothing to lint: no file holds a Composition, a spec or a Patch function config" + passedOver.asReason())
	}
	examinations := workspace.Map(l.Progress, "linting", subjects, func(doc workspace.Document) examination {
		switch RoleOf(doc.Value) {
		case Composition:
			return l.lintComposition(ctx, p, doc)
		case SpecHolder:
			if held.IsFile(doc.Value) {
				return l.lintSpecFile(ctx, p, doc)
			}
			return l.lintSpec(ctx, doc.Field("spec"), doc.Field("schemas").Field)
		default:
			return l.lintSpec(ctx, doc, workspace.Document{}.Field)
		}
	})

	report := &LintReport{Compositions: len(p.Compositions), Specs: len(p.Specs), Unchecked: passedOver}
	findings := p.SyntaxErrors()
	for _, tolerated := range p.Tolerated {
		tolerated.Severity = fault.SeverityError
		findings = append(findings, tolerated)
	}
	for _, unread := range p.Unread {
		report.Unchecked.add(Gap{Reason: NotParsed, Name: unread.Name, Place: unread.Diagnostics()[0].Place})
	}
	for _, xrd := range p.XRDs {
		findings = append(findings, Refusals(l.Service.Limits(), xrd)...)
	}
	for _, examined := range examinations {
		findings = append(findings, examined.findings...)
		for _, gap := range examined.gaps {
			report.Unchecked.add(gap)
			if finding, lacksSchema := gap.finding(); lacksSchema && l.RequireSchemas {
				findings = append(findings, finding)
			}
		}
	}
	l.list(report, findings, p)
	return report, nil
}

// list takes each finding once, though every Composition that uses a broken CRD draws it.
func (l *Linter) list(report *LintReport, findings []workspace.Located, p *Project) {
	listed := map[string]bool{}
	for _, finding := range findings {
		key := fmt.Sprint(finding.Place, finding.Code, finding.Message)
		if listed[key] {
			continue
		}
		listed[key] = true
		if p.Ignores(finding) {
			report.Ignored++
		} else {
			report.Findings = append(report.Findings, withMisspeltCode(finding, p.ignoredAt(finding.Place)))
		}
	}
}

func (l *Linter) lintComposition(ctx context.Context, p *Project, composition workspace.Document) examination {
	home := composition.File.Location
	xrd := p.XRDOf(composition)
	if l.XRD.Exists() && len(p.Compositions) == 1 {
		xrd = l.XRD
	}
	origins := workspace.Origins{}
	definitions := p.CRDsFor(composition)
	request := service.LintCompositionRequest{
		Composition: origins.Use("/composition", composition),
		Definition:  origins.Use("/definition", xrd),
		Functions:   origins.UseAll("/functions", p.FunctionsNear(home)),
	}
	request.CRDs, request.FindCRD = origins.UseCRDs(definitions)
	request.Findable = workspace.Values(definitions)
	report, err := l.Service.LintComposition(ctx, request, service.Options{PresumeRealFunctions: true})

	var examined examination
	for _, finding := range origins.PlaceAll(report.Findings, err) {
		if finding.Code != fault.UnsupportedFunction { // the gaps name each function once
			finding.Place = cmp.Or(finding.Place, composition.Locate(""))
			examined.findings = append(examined.findings, finding)
		}
	}
	isRefused := func(finding workspace.Located) bool { return finding.Code == fault.InvalidRequest }
	if !slices.ContainsFunc(examined.findings, isRefused) {
		examined.findings = append(examined.findings, Refusals(l.Service.Limits(), composition)...)
	}
	if place, found := p.MissingTemplates(composition); found && p.mounts == nil {
		examined.gaps = append(examined.gaps, Gap{Reason: NoTemplates, Name: place.String(), Place: place})
	}
	addGaps := func(reason Reason, mentions ...lint.Mention) {
		for _, m := range mentions {
			located := origins.Place(fault.Diagnostic{Fault: fault.Fault{Pointer: m.Pointer, File: m.File, Line: m.Line}})
			examined.gaps = append(examined.gaps, Gap{Reason: reason, Name: m.Name, Place: located.Place})
		}
	}
	if report.LacksXRD {
		addGaps(NoXRD, lint.Mention{Name: ComposedKind(composition.Value).String(), Pointer: "/composition/spec/compositeTypeRef"})
	}
	addGaps(NoCRD, report.WithoutCRD...)
	addGaps(OutsideFunction, report.Outside...)
	return examined
}

// Refusals says why a cluster would refuse to store a Composition or an XRD.
func Refusals(limits *limit.Limits, manifest workspace.Document) []workspace.Located {
	diagnostics, err := lint.Manifest(limit.NewBudget(context.Background(), limits), manifest.Value)
	if err != nil {
		diagnostics = fault.From(err).Diagnostics()
	}
	refusals := make([]workspace.Located, len(diagnostics))
	for i, d := range diagnostics {
		refusals[i] = workspace.Located{Diagnostic: d, Place: manifest.Locate(d.Pointer)}
	}
	return refusals
}
