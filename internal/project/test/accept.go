package test

import (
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

// Accept drops the findings that are accepted, and judges their tests again.
func (r *Runner) Accept(report *Report, isAccepted func(workspace.Located) bool) {
	for _, result := range report.Results {
		if result.ran() {
			result.drop(isAccepted)
			result.Status = ""
			r.judge(result)
		}
	}
}

func (r *Result) ran() bool { return r.Status == Passed || r.Status == Failed }
