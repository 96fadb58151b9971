package test

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/project/baseline"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Findings returns those of the tests that ran.
func (r *Report) Findings() []workspace.Located {
	var all []workspace.Located
	for _, result := range r.Results {
		if result.ran() {
			for _, finding := range result.Findings {
				all = append(all, finding.Located)
			}
		}
	}
	return all
}

// Accept drops the findings that are marked, in the order of Findings, and judges their tests again.
func (r *Runner) Accept(report *Report, accepted []bool) {
	for _, result := range report.Results {
		if !result.ran() {
			continue
		}
		own := accepted[:len(result.Findings)]
		accepted = accepted[len(own):]
		if slices.Contains(own, true) {
			result.Findings = baseline.Without(result.Findings, own)
			result.Status = ""
			r.judge(result)
		}
	}
}

func (r *Result) ran() bool { return r.Status == Passed || r.Status == Failed }
