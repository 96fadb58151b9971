package handlers

import (
	"net/http"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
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
		reply, err := answer(x.ctx, x.handler.service, body, x.options)
		if err != nil {
			return err
		}
		x.outcome.Trace = reply.Trace
		return x.sendEncoded(acceptedFormat(x.request.Header.Get("Accept")), reply)
	})
}

// A larger buffer is not pooled, so that one huge reply is not held on to.
const largestPooledBuffer = 4 << 20

var buffers = sync.Pool{New: func() any { return new(make([]byte, 0, 32<<10)) }}

// sendEncoded builds the whole reply before it sends any, so that a failure is never a half-written 200.
func (x *exchange) sendEncoded(format document.Format, reply wire.Reply) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	body, err := reply.Encode(x.handler.service.Limits(), *buffer, format)
	if err != nil {
		return err
	}
	if cap(body) <= largestPooledBuffer {
		*buffer = body
	}
	return x.sendIfRoom(http.StatusOK, contentTypes[format], body)
}

// sendIfRoom counts a reply as bytes in flight while the client reads it. The service keeps no state,
// so it does no harm to refuse a request whose work is already done.
func (x *exchange) sendIfRoom(status int, contentType string, body []byte) error {
	err := x.holdBytes(len(body))
	if err == nil {
		x.send(status, contentType, body)
	}
	return err
}
