package handlers

import (
	"cmp"
	"net/http"

	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// operation is the route for a request that is one document.
func operation(answer wire.Operation) http.HandlerFunc { return operationAt(trace.Full, answer) }

// operationAt is operation with another trace for a caller who asks for none.
func operationAt(level trace.Level, answer wire.Operation) http.HandlerFunc {
	return handle(func(x *exchange) error {
		if err := x.readOptions(); err != nil {
			return err
		}
		x.options.Trace = cmp.Or(x.options.Trace, level)
		return x.answer(answer)
	})
}

func (x *exchange) answer(answer wire.Operation) error {
	body, err := x.readDocument()
	if err != nil {
		return err
	}
	reply, err := answer(x.span.Context(), x.handler.service, body, x.options)
	if err != nil {
		return err
	}
	return x.sendReply(reply)
}

func (x *exchange) sendReply(reply wire.Reply) error {
	x.outcome.Trace = reply.Trace
	x.outcome.Items = reply.Items
	x.outcome.FailedItems = reply.FailedItems
	format := acceptedFormat(x.request.Header.Values("Accept"))
	x.Header().Add("Vary", "Accept")
	success := response{Reply: reply, status: http.StatusOK, contentType: contentTypes[format], format: format}
	return x.sendEncoded(success, x.handler.service.Limits().ReplyBytes())
}
