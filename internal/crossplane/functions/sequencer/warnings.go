package sequencer

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// warnOfNearMisses finds the entries that name no resource, and nearly name one that no entry has.
func (r *run) warnOfNearMisses() error {
	resources := r.request.Desired.Mentioned()
	for _, rule := range r.rules {
		for i, e := range rule.entries {
			if r.request.Desired.Mentions(e.text) || r.request.Observed.Mentions(e.text) {
				continue
			}
			if err := r.budget.Work(len(resources) * len(e.text)); err != nil {
				return err
			}
			alike := slices.IndexFunc(resources, func(resource pipeline.Resource) bool {
				return !r.named[resource.Name] && spelling.LooksAlike(e.text, resource.Name)
			})
			if alike < 0 {
				continue
			}
			matches, err := e.matching(r.budget, resources)
			if err != nil {
				return err
			}
			if len(matches) == 0 {
				r.response.Warn(fault.NearMiss, rule.pointer+"/sequence/"+strconv.Itoa(i),
					"the entry %.80q matches no resource; did you mean %.80q?", e.text, resources[alike].ShownName())
			}
		}
	}
	return nil
}

// warnOfEndlessWait tells of a wait for a resource that nothing before the sequencer can find ready.
func (r *run) warnOfEndlessWait(rule *rule, awaited pipeline.Resource) {
	if awaited.IsUnjudged && awaited.Ready == pipeline.ReadyUnspecified && !r.readinessJudged {
		r.response.Warn(fault.ReadinessUnknown, rule.pointer,
			"no step before the sequencer judges whether %.80q is ready, so what follows it waits for ever; run function-auto-ready first", awaited.ShownName())
	}
}
