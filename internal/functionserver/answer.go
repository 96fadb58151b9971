package functionserver

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// answer turns an encoded request into an encoded response. A fault of the Composition or the XR is a fatal result.
func (c *call) answer(ctx context.Context, message []byte, permit limit.Permit) ([]byte, error) {
	run := c.Service.BeginFunction(ctx, service.Options{Timed: c.timed, Permit: permit})
	request, err := protocol.DecodeRequest(run.Budget, message)
	if err != nil {
		return nil, err
	}

	input := c.Templates.apply(request.Input)
	response, err := run.Run(input, &request.Request)
	c.outcome.Trace = run.Trace
	if err == nil {
		err = run.Budget.WaitForRoom(protocol.ResponseSize(response))
	}
	if err == nil {
		response.Results = append(response.Results, warningResults(input, run.Trace)...)
		return protocol.EncodeResponse(request, response)
	}

	failure := c.noteFailure(err)
	if failure.Code == fault.Overloaded || failure.Code == fault.Canceled || failure.Code == fault.Internal {
		return nil, err
	}
	response = pipeline.NewResponse(&request.Request)
	response.Results = append(warningResults(input, run.Trace), fatalResult(input, failure))
	return protocol.EncodeResponse(request, response)
}
