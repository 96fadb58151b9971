package patch_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

func TestNoMatchStandsOnlyIfAStepMatchedNowhere(t *testing.T) {
	type run struct {
		status trace.Status
		warns  bool
	}
	var (
		matched = run{trace.Applied, false}
		missed  = run{trace.Applied, true}
		skipped = run{trace.Skipped, false}
	)
	for name, c := range map[string]struct {
		runs []run
		want int
	}{
		"it never matches":             {[]run{missed, missed}, 1},
		"it matches first":             {[]run{matched, missed}, 0},
		"it matches last":              {[]run{missed, matched}, 0},
		"a false condition is no find": {[]run{skipped, missed}, 1},
		"it never runs":                {[]run{skipped}, 0},
	} {
		var misses patch.Misses
		for _, r := range c.runs {
			diagnostics := []fault.Diagnostic{fault.Warning(fault.NearMiss, "/spec/0", "a typo")}
			if r.warns {
				diagnostics = append(diagnostics, fault.Warning(fault.NoMatch, "/spec/0", "nothing matches"))
			}
			others := misses.Add([]trace.Entry{{Step: trace.Step{Pointer: "/spec/0"}, Status: r.status}}, diagnostics)
			if len(others) != 1 || others[0].Code != fault.NearMiss {
				t.Errorf("%s: the other diagnostics are %v", name, others)
			}
		}
		if got := misses.Warnings(); len(got) != c.want {
			t.Errorf("%s: %d warnings stand, want %d", name, len(got), c.want)
		}
	}
}
