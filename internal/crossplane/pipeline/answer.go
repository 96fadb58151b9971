package pipeline

import "github.com/patchbay-dev/patchbay/internal/fault"

// Answer calls a step's function once, for a Crossplane that runs the pipeline and its loop itself.
// The function's diagnostics go to the trace, and no secret of the request is left in anything that it says.
func Answer(call Call, step *Step, request *Request) (*Response, error) {
	r := &runner{call: call, secrets: &Secrets{}}
	r.secrets.budget = call.Budget
	r.secrets.addConnectionDetails(request.Observed)
	for _, data := range request.Credentials {
		r.secrets.add(data)
	}

	response, err := r.callOnce(step, request)
	if err == nil {
		err = r.report(step, response)
	}
	if err != nil {
		return nil, fault.Rewrite(err, r.secrets.hideIn)
	}
	response.Results = r.output.Results
	return response, nil
}
