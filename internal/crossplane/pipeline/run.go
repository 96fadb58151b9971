package pipeline

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Input is what a pipeline starts from.
type Input struct {
	Observed    *State
	Context     document.Value // an object
	Cluster     *Cluster       // what requirements are met from
	Credentials *Cluster       // Secrets; those that it lacks are looked for in Cluster
	// Schema returns the OpenAPI schema of a kind, or Absent.
	Schema func(Type) document.Value
}

// Output is what a pipeline ends with.
type Output struct {
	Desired    State
	Context    document.Value
	Results    []Result
	Conditions []Condition
}

type runner struct {
	Input
	call    Call
	output  Output
	pending []pendingDiagnostic
}

// Run calls the function of each step in turn. After an error, the output holds the results and conditions so far.
func Run(call Call, steps []Step, input Input) (*Output, error) {
	r := &runner{Input: input, call: call}
	r.Observed.markSecrets(call.Secrets)
	r.output.Context = markContext(call.Secrets, input.Context)

	for i := range steps {
		step := &steps[i]
		r.call.Step = step.Name
		if err := r.runStep(step); err != nil {
			return &r.output, r.explainFailure(step, err)
		}
	}
	r.reportFieldDiagnostics()
	return &r.output, nil
}

func (r *runner) runStep(step *Step) error {
	if err := r.call.Budget.CheckDeadline(); err != nil {
		return err
	}
	credentials, err := r.credentialsOf(step)
	if err != nil {
		return err
	}
	request := Request{Observed: r.Observed, Desired: &r.output.Desired, Context: r.output.Context, Credentials: credentials}
	response, err := r.callUntilSettled(step, request)
	if err != nil {
		return err
	}
	if err := r.report(step, response); err != nil {
		return err
	}
	r.call.ReadinessJudged = r.call.ReadinessJudged || step.JudgesReadiness || response.IsOpaque
	r.creditStep(step, response)
	r.output.Desired.Apply(response)
	r.holdFieldDiagnostics(response)
	r.output.Context = response.Context
	return nil
}

func (r *runner) credentialsOf(step *Step) (map[string]document.Value, error) {
	if len(step.credentials) == 0 {
		return nil, nil
	}
	byName := make(map[string]document.Value, len(step.credentials))
	for _, c := range step.credentials {
		secret := r.Credentials.Get(c.secret).Or(r.Cluster.Get(c.secret))
		if !secret.Exists() {
			return nil, FatalAbout(c.pointer, "the credential %.80q is the Secret %.80s/%.80s, which is not among the credentials given",
				c.name, c.secret.Namespace, c.secret.Name)
		}
		data := secret.Get("data")
		if data.Kind() != document.Object {
			data = document.NewObject()
		}
		byName[c.name] = r.call.Secrets.MarkValues(data)
	}
	return byName, nil
}

// report takes what a step's final response has to say, and fails if any of it is fatal.
func (r *runner) report(step *Step, response *Response) error {
	r.output.Conditions = append(r.output.Conditions, response.Conditions...)
	for _, diagnostic := range response.Diagnostics {
		if diagnostic.Pointer == "" {
			diagnostic.Pointer = step.Pointer
		}
		r.call.Trace.Diagnostics.Add(diagnostic)
	}
	for _, result := range response.Results {
		if err := r.call.Budget.Grow(len(result.Message), 1); err != nil {
			return err
		}
		result.Step = step.Name
		r.output.Results = append(r.output.Results, result)
		if isFatal(result) {
			return Fatal("", "the function gave a fatal result").WithDetail(result.Message)
		}
	}
	return nil
}

func isFatal(result Result) bool { return result.Severity == SeverityFatal }

func hasFatalResult(response *Response) bool { return slices.ContainsFunc(response.Results, isFatal) }

// creditStep gives origins to the resources of a function that does not say where its fields come from.
func (r *runner) creditStep(step *Step, response *Response) {
	credit := func(after *Resource, before Resource) {
		if after.Provenance == nil && after.Object.Exists() {
			after.Provenance = &changedFields{step: step.Pointer, before: before, after: after.Object}
		}
	}
	credit(&response.Composite, r.output.Desired.Composite)
	for i := range response.Changed {
		changed := &response.Changed[i]
		credit(changed, r.output.Desired.Get(changed.Name))
	}
}

// explainFailure places an error at its step, and marks it in the trace.
func (r *runner) explainFailure(step *Step, err error) error {
	err = fault.Rewrite(err, func(f *fault.Fault) {
		if f.Pointer == "" {
			f.Pointer = step.Pointer
		}
	})
	r.traceFailure(step, fault.From(err))
	if fault.From(err).Code == fault.FunctionFailed {
		return fault.About(fmt.Sprintf("step %.80q", step.Name), err)
	}
	return err
}
