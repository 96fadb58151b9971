package service

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/lint"
)

// LintSpecRequest is a spec, and the schemas of the documents that it is for.
type LintSpecRequest struct {
	Spec    document.Value
	Schemas Schemas
}

// LintCompositionRequest is a Composition, and what is known of its kinds.
type LintCompositionRequest struct {
	Composition document.Value
	Definition  document.Value // the XRD, or Absent
	CRDs        []document.Value
	FindCRD     CRDFinder        // for more than CRDs holds; it may be nil
	Findable    []document.Value // the headers of what FindCRD can find, to tell a misspelt kind by
	Functions   []document.Value // Function objects, which tell the package of each step
}

// LintSpec examines a spec. What Patch would refuse is a finding; only a limit is an error.
func (s *Service) LintSpec(ctx context.Context, request LintSpecRequest, options Options) ([]fault.Diagnostic, error) {
	budget := s.newBudget(ctx, options)
	var report lintReport
	source, err := s.schema(budget, request.Schemas.Source, "/schemas/source")
	report.addRefusal(err)
	target, err := s.schema(budget, request.Schemas.Target, "/schemas/target")
	report.addRefusal(err)
	program, err := s.program(budget, request.Spec, "/spec")
	report.addRefusal(err)
	if err == nil && report.failure == nil {
		report.add(lint.Spec(budget, program, source, target))
	}
	return report.result()
}

// LintComposition examines a Composition. What Render would refuse is a finding; only a limit is an error.
func (s *Service) LintComposition(ctx context.Context, request LintCompositionRequest, options Options) (lint.Report, error) {
	budget := s.newBudget(ctx, options)
	var report lintReport
	installed := lint.Installed{Packages: pipeline.PackageNames(request.Functions), PresumeReal: options.PresumeRealFunctions}
	composition, err := s.composition(budget, request.Composition, "/composition", installed)
	report.addRefusal(err)
	known := s.newDefinitions(budget)
	known.finder = request.FindCRD
	schemas, err := known.compositionSchemas(sentDefinitions{xrd: request.Definition, crds: request.CRDs}, composition)
	report.addRefusal(err)
	examined := lint.Report{LacksXRD: schemas.Definition == nil && !request.Definition.IsSet()}
	if composition != nil && report.failure == nil {
		known.err = nil // addRefusal has taken it, through compositionSchemas
		kindsIn := s.kindsByGroup(slices.Concat(request.CRDs, request.Findable))
		examined, err = lint.Composition(budget, composition, request.Composition, lint.Known{Schemas: schemas, KindsIn: kindsIn})
		report.add(examined.Findings, err)
		report.addRefusal(known.err)
	}
	examined.Findings, err = report.result()
	return examined, err
}

// kindsByGroup returns a function that lists the kinds of a group which some CRDs or the catalog define.
func (s *Service) kindsByGroup(crds []document.Value) func(group string) []string {
	sent := map[string][]string{}
	for _, crd := range crds {
		group := crd.Dig("spec", "group").Str()
		sent[group] = append(sent[group], crd.Dig("spec", "names", "kind").Str())
	}
	return func(group string) []string { return slices.Concat(sent[group], s.catalog.KindsIn(group)) }
}

// lintReport gathers findings, until an error that is no finding fails the request.
type lintReport struct {
	findings []fault.Diagnostic
	failure  error
}

func (r *lintReport) add(findings []fault.Diagnostic, err error) {
	r.findings = append(r.findings, findings...)
	r.addRefusal(err)
}

func (r *lintReport) addRefusal(err error) {
	if err == nil || r.failure != nil {
		return
	}
	if fault.From(err).Code != fault.InvalidRequest {
		r.failure = err
		return
	}
	r.findings = append(r.findings, lint.Refusals(err)...)
}

func (r *lintReport) result() ([]fault.Diagnostic, error) {
	if r.failure != nil {
		return nil, r.failure
	}
	return r.findings, nil
}
