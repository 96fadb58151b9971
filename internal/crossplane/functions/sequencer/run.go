package sequencer

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// run is one call of the function.
type run struct {
	*function
	budget    *limit.Budget
	request   *pipeline.Request
	response  *pipeline.Response
	desired   []pipeline.Resource // those that no rule has held back so far
	variables document.Value      // for conditions; Absent until one is evaluated

	readinessJudged bool
}

// Run applies the rules in order. A resource that one rule holds back does not exist for those that follow.
func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	r := &run{
		function: f,
		budget:   call.Budget,
		request:  request,
		response: pipeline.NewResponse(request),
		desired:  slices.Collect(request.Desired.All()),

		readinessJudged: call.ReadinessJudged,
	}
	r.response.TTL = f.ttl
	if err := r.warnOfNearMisses(); err != nil {
		return nil, err
	}
	for _, rule := range f.rules {
		if err := r.apply(rule); err != nil {
			return nil, err
		}
	}
	return r.response, call.Budget.Work(request.Desired.Len())
}

func (r *run) apply(rule *rule) error {
	applies, err := r.holds(rule)
	if err != nil {
		return err
	}
	if !applies {
		r.response.AddResult(pipeline.SeverityNormal, "Skipping sequence %v: condition %q evaluated to false", rule.Sequence, rule.Condition)
	}
	if r.EnableDeletionSequencing && !rule.CreateOnly {
		if err := r.addUsages(rule); err != nil {
			return err
		}
	}
	if !applies || rule.DeleteOnly {
		return nil
	}
	for i := 1; i < len(rule.entries); i++ {
		if r.request.Observed.Get(rule.entries[i].text).Object.Exists() {
			continue
		}
		if err := r.waitFor(rule, rule.entries[:i], rule.entries[i]); err != nil {
			return err
		}
	}
	return nil
}

// waitFor holds an entry's resources back at the first earlier entry that is missing or not ready.
func (r *run) waitFor(rule *rule, earlier []entry, later entry) error {
	for _, before := range earlier {
		matches, err := before.matching(r.budget, r.desired)
		if err != nil {
			return err
		}
		total := len(matches)
		unready := slices.DeleteFunc(matches, func(match pipeline.Resource) bool { return match.Ready == pipeline.ReadyTrue })
		if total == 0 {
			r.response.AddResult(pipeline.SeverityNormal, "Delaying creation of resource(s) matching %.500q because %.500q does not exist yet",
				later.text, before.text)
			return r.holdBack(later, before.text)
		}
		if len(unready) > 0 {
			r.response.AddResult(pipeline.SeverityNormal, "Delaying creation of resource(s) matching %.500q because %.500q is not fully ready (%d of %d)",
				later.text, before.text, total-len(unready), total)
			r.warnOfEndlessWait(rule, unready[0])
			return r.holdBack(later, unready[0].Name)
		}
	}
	return nil
}

func (r *run) holdBack(later entry, awaited string) error {
	matches, err := later.matching(r.budget, r.desired)
	if err != nil {
		return err
	}
	held := map[string]bool{}
	for _, match := range matches {
		if !r.request.Observed.Get(match.Name).Object.Exists() {
			held[match.Name] = true
			r.response.HoldBack(match.Name, pipeline.Wait{Resource: awaited})
		}
	}
	r.desired = slices.DeleteFunc(r.desired, func(resource pipeline.Resource) bool { return held[resource.Name] })
	if len(held) == 0 || !r.ResetCompositeReadiness {
		return nil
	}
	if xr := r.request.Desired.Composite; !xr.Object.Exists() && xr.Ready == pipeline.ReadyUnspecified {
		return pipeline.Fatal("", "function-sequencer panics on resetCompositeReadiness when no step before it has set the desired XR")
	}
	r.response.Composite.Ready = pipeline.ReadyFalse
	return nil
}

func (e entry) matching(budget *limit.Budget, resources []pipeline.Resource) ([]pipeline.Resource, error) {
	var matches []pipeline.Resource
	for _, resource := range resources {
		fits, err := e.pattern.Matches(budget, resource.Name)
		if err != nil {
			return nil, err
		}
		if fits {
			matches = append(matches, resource)
		}
	}
	return matches, budget.CheckDeadline()
}
