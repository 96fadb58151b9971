package sequencer

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

var conditionLanguage = cel.NewPlainLanguage("observed", "desired", "context")

func (r *run) holds(rule *rule) (bool, error) {
	if rule.condition == nil {
		return true, nil
	}
	if !r.variables.Exists() {
		r.variables = document.NewObject(
			document.Field("observed", stateOf(r.request.Observed)),
			document.Field("desired", stateOf(r.request.Desired)),
			document.Field("context", structOf(r.request.Context)),
		)
		if err := r.budget.Work(r.variables.Size()); err != nil {
			return false, err
		}
	}
	holds, err := rule.condition.HoldsFor(r.budget, r.variables)
	if err == nil || fault.EndsRequest(err) {
		return holds, err
	}
	cause := fault.From(err).Faults[0]
	return false, pipeline.FatalAbout(rule.pointer+"/condition", "the condition of a rule: %s", cause.Message).WithDetail(cause.Detail)
}

// stateOf returns a state as CEL sees the protocol's message, in which a field that is not set has its zero value.
func stateOf(state *pipeline.State) document.Value {
	var resources []document.Member
	for resource := range state.All() {
		resources = append(resources, document.Field(resource.Name, messageOf(resource)))
	}
	return document.NewObject(
		document.Field("composite", messageOf(state.Composite)),
		document.Field("resources", document.NewObject(resources...)),
	)
}

func messageOf(resource pipeline.Resource) document.Value {
	return document.NewObject(
		document.Field("resource", structOf(resource.Object)),
		document.Field("connection_details", structOf(resource.ConnectionDetails)),
		document.Field("ready", document.NewInt(int64(resource.Ready))),
	)
}

func structOf(v document.Value) document.Value { return cel.WithDoubles(v.Or(document.NewObject())) }
