package handlers

import (
	"net/http"

	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
)

// operation is the route for a request that is one document.
func operation(answer wire.Operation) http.HandlerFunc {
	return handle(func(x *exchange) error {
		if err := x.readOptions(); err != nil {
			return err
		}
		body, err := x.readDocument()
		if err != nil {
			return err
		}
		reply, err := answer(x.span.Context(), x.handler.service, body, x.options)
		if err != nil {
			return err
		}
		x.outcome.Trace = reply.Trace
		format := acceptedFormat(x.request.Header.Values("Accept"))
		x.Header().Add("Vary", "Accept")
		success := response{Reply: reply, status: http.StatusOK, contentType: contentTypes[format], format: format}
		return x.sendEncoded(success, x.handler.service.Limits().ReplyBytes())
	})
}
