package test

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// A Composition with more faults than this shows only the first, since shrinking each takes many renders.
const mostFaultsShown = 20

// exploreAll tests each Composition with derived XRs.
func (r *Runner) exploreAll(ctx context.Context) []*Result {
	if r.Explore == nil {
		return nil
	}
	explorations := workspace.Map(r.Reader.Progress, "exploring", r.project.Compositions, func(composition workspace.Document) *exploration {
		start := time.Now()
		e := &exploration{
			runner:  r,
			pairing: r.project.PairWith(workspace.Document{}, composition, composition.File.Location),
			result:  &Result{File: composition.File.Name, Name: "explore " + object.Name(composition.Value)},
		}
		e.run(ctx)
		r.finish(e.result, start)
		return e
	})
	reportUnused(explorations)
	var results []*Result
	for _, e := range explorations {
		results = append(results, e.result)
	}
	return results
}

// exploration is the test of one Composition with derived XRs.
type exploration struct {
	runner   *Runner
	pairing  project.Pairing
	explorer *explore.Explorer
	result   *Result
	unused   []document.Path
}

// trial is what one derived XR gave.
type trial struct {
	xr            document.Value
	findings      []workspace.Located
	rendered      bool
	missing       []string // functions that nested XRs need
	readsObserved bool     // what it composes depends on what is observed
}

func (e *exploration) run(ctx context.Context) {
	xrs := e.derive()
	if len(xrs) == 0 {
		return
	}
	if first := e.render(ctx, xrs[0].Value); len(first.MissingFunctions()) > 0 || first.CannotRun() {
		e.result.addRendering(first)
		e.runner.coverage.AddRendering(first)
		return
	}
	var trials []trial
	e.explorer.TryAll(xrs, func(xrs []explore.XR) (failed []bool) {
		for _, t := range workspace.Map(nil, "", xrs, func(xr explore.XR) trial { return e.try(ctx, xr.Value) }) {
			trials = append(trials, t)
			failed = append(failed, !t.rendered)
		}
		return failed
	})
	e.result.Name += " (" + spelling.Count(len(trials), "XR") + ")"
	for _, t := range trials {
		e.result.MissingFunctions = append(e.result.MissingFunctions, t.missing...)
	}
	slices.Sort(e.result.MissingFunctions)
	e.result.MissingFunctions = slices.Compact(e.result.MissingFunctions)
	if !slices.ContainsFunc(trials, func(t trial) bool { return t.rendered }) {
		e.result.Status = Skipped // unless an error fails it
	}
	e.reportFaults(ctx, trials)
	e.unused = e.findUnused(ctx, trials)
}

func (e *exploration) try(ctx context.Context, xr document.Value) trial {
	rendering := e.runner.render(ctx, e.pairing.WithSubject(workspace.Document{Value: xr}))
	return trial{
		xr:            xr,
		findings:      findingsOf(rendering),
		rendered:      rendering.Err == nil,
		missing:       rendering.NestedFunctions,
		readsObserved: rendering.First().ReadsObserved(),
	}
}

// These functions fail when the cluster lacks what an XR selects, and a derived XR may select anything.
var selectingGroups = []string{"environmentconfigs.fn.crossplane.io", "extra-resources.fn.crossplane.io"}

func findingsOf(rendering *project.Rendering) []workspace.Located {
	findings := rendering.Findings()
	for i, finding := range findings {
		step, _, _ := strings.Cut(finding.Pointer, "/input")
		group := project.KindOf(rendering.Origins.Find(step).Get("input")).Group
		if finding.Code == fault.FunctionFailed && slices.Contains(selectingGroups, group) {
			findings[i].Severity = fault.SeverityInfo
			findings[i].Message = "some XRs are not rendered: " + finding.Message
		}
	}
	return findings
}

// derive says why, if it returns no XRs.
func (e *exploration) derive() []explore.XR {
	composition := e.pairing.Composition
	var err error
	e.explorer, err = e.runner.project.Explorer(e.runner.Service.Limits(), composition, *e.runner.Explore)
	switch {
	case err != nil:
		e.result.add(workspace.Origins{"/definition": e.pairing.Definition}.PlaceAll(nil, err)...)
		return nil
	case e.explorer == nil:
		e.result.skipf(composition.Locate("/spec/compositeTypeRef"), fault.SchemaMissing, "there is no XRD for %s", project.ComposedKind(composition.Value))
		return nil
	}
	xrs := e.explorer.XRs()
	if len(xrs) == 0 {
		e.result.skipf(e.pairing.Definition.Locate(""), "", "found no XR of the Composition's version that the XRD accepts; an example would give one to start from")
	}
	return xrs
}

func (e *exploration) render(ctx context.Context, xr document.Value) *project.Rendering {
	return e.pairing.WithSubject(workspace.Document{Value: xr}).Render(ctx, e.runner.Service.Render, service.Options{Simulate: true})
}

// reportFaults shows each fault once, with the smallest XR that has it.
func (e *exploration) reportFaults(ctx context.Context, trials []trial) {
	bySize := slices.Clone(trials)
	slices.SortStableFunc(bySize, func(a, b trial) int { return a.xr.Count() - b.xr.Count() })
	seen := map[string]bool{}
	var hidden []workspace.Located
	shown := 0
	for _, t := range bySize {
		for _, finding := range t.findings {
			key := signature(finding)
			if finding.Code == fault.Blocked || seen[key] || e.runner.project.Ignores(finding) {
				continue
			}
			seen[key] = true
			switch {
			case finding.Severity == fault.SeverityInfo:
				e.result.add(finding)
			case shown < mostFaultsShown:
				e.result.Findings = append(e.result.Findings, e.smallest(ctx, t.xr, finding))
				shown++
			default:
				hidden = append(hidden, finding)
			}
		}
	}
	if len(hidden) > 0 {
		e.result.add(workspace.Located{Diagnostic: summaryOf(hidden), Place: e.pairing.Composition.Locate("")})
	}
}

// summaryOf counts the findings that are not shown. It is an error only if one of them is.
func summaryOf(hidden []workspace.Located) fault.Diagnostic {
	summary := fault.Warning("", "", "and %d more", len(hidden))
	if slices.ContainsFunc(hidden, func(finding workspace.Located) bool { return finding.Severity == fault.SeverityError }) {
		summary.Severity = fault.SeverityError
	}
	return summary
}

func (e *exploration) smallest(ctx context.Context, xr document.Value, finding workspace.Located) Finding {
	key := signature(finding)
	xr = e.explorer.Shrink(xr, func(smaller document.Value) bool {
		for _, other := range findingsOf(e.render(ctx, smaller)) {
			if signature(other) == key {
				finding = other
				return true
			}
		}
		return false
	})
	shown := e.runner.Service.MarkSecrets(xr, e.pairing.Definition.Value).Redacted()
	text, _ := yaml.Append(nil, shown, math.MaxInt)
	return Finding{Located: finding, Excerpt: string(text)}
}

// namesAndNumbers are the names and indexes in which two sightings of one fault differ.
var namesAndNumbers = regexp.MustCompile(`"[^"]*"|[0-9]+`)

func signature(finding workspace.Located) string {
	return fmt.Sprint(finding.Place, finding.Severity, finding.Code, namesAndNumbers.ReplaceAllString(finding.Message, ""))
}
