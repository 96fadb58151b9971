package pipeline

// Answer calls a step's function once, for a Crossplane that runs the pipeline and its loop itself.
// The function's diagnostics go to the trace, and no secret of the request is left in anything that it says.
func Answer(call Call, step *Step, request *Request) (*Response, error) {
	r := &runner{call: call}
	request.markSecrets(call.Secrets)
	response, err := r.callOnce(step, request)
	if err == nil {
		err = r.report(step, response)
	}
	if err != nil {
		return nil, err
	}
	response.Results = r.output.Results
	return response, nil
}
