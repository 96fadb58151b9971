// Package remote calls composition functions that run outside Patchbay, over gRPC. On the command line it can also
// start them, record their replies, and answer from those recordings.
package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Functions are the outside functions of one program, in the form that a pipeline.Registry takes.
type Functions struct {
	Named    map[string]pipeline.Compiler
	Fallback pipeline.Compiler // may be nil

	closers []func()
}

// Close ends the connections, and stops the programs that were started.
func (f *Functions) Close() {
	for _, closeOne := range f.closers {
		closeOne()
	}
	f.closers = nil
}

// exchange is one call of a function.
type exchange struct {
	function, step string
	request        []byte // a RunFunctionRequest
}

// transport gets the RunFunctionResponse for a call. Its errors complete the sentence "function NAME …".
type transport interface {
	send(ctx context.Context, call exchange) ([]byte, error)
}

// function is an outside function with one step's input.
type function struct {
	name      string
	input     document.Value
	transport transport
}

func compilerFor(t transport) pipeline.Compiler {
	return func(source pipeline.Source) (pipeline.Function, error) {
		return &function{name: source.Name, input: source.Input, transport: t}, nil
	}
}

func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	response, err := f.run(call, request)
	secrets := secretsOf(call.Budget, request)
	if err == nil {
		response.IsOpaque = true
		return response, secrets.markResponse(request, response)
	}
	return nil, fault.Rewrite(err, func(cause *fault.Fault) {
		cause.Message = fmt.Sprintf("function %.80q %s", f.name, cause.Message)
		secrets.hideIn(cause)
	})
}

func (f *function) run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	if err := call.Budget.WaitForRoom(protocol.RequestSize(request, f.input)); err != nil {
		return nil, callFailed("was not called", err)
	}
	encoded, err := protocol.EncodeRequest(request, f.input)
	if err != nil {
		return nil, callFailed("was not called", err)
	}

	ctx, cancel := call.Budget.Context()
	defer cancel()
	reply, err := f.transport.send(ctx, exchange{function: f.name, step: call.Step, request: encoded})
	if err != nil {
		if late := call.Budget.CheckTime(); late != nil {
			err = callFailed("did not answer", late)
		}
		unanswered := *fault.From(err)
		unanswered.Unanswered = true
		return nil, &unanswered
	}

	response, err := protocol.DecodeResponse(call.Budget, request, reply)
	if err != nil {
		return nil, callFailed("gave a reply that cannot be used", err)
	}
	return response, nil
}

// callFailed puts the outcome of a call before its cause. A limit keeps its code, and any other cause becomes
// the function's failure.
func callFailed(outcome string, cause error) error {
	if fault.EndsRequest(cause) {
		return fault.About(outcome, cause)
	}
	return failure("%s: %s", outcome, fault.From(cause).Faults[0].Message)
}

func failure(format string, args ...any) *fault.Error {
	return pipeline.Fatal("", format, args...)
}

var errOnlyLocal = errors.New("only the command line can start a program; give the address of one that is running")
