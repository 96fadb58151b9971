package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// admit gives the request its reservation. Only the routes behind it may read a body.
func (h *Handler) admit(x *exchange) (err error) {
	x.reservation, err = h.admission.Admit()
	return err
}

func (x *exchange) release() {
	if x.reservation != nil {
		x.reservation.Release()
		x.reservation = nil
	}
}

// holdBytes comes before each large allocation, so it is also where a request learns that its client has left.
func (x *exchange) holdBytes(total int) error {
	if x.reservation == nil {
		return nil
	}
	if total > limit.HeavyBytes && x.request.Context().Err() != nil {
		return limit.Canceled()
	}
	return x.reservation.HoldBytes(x.request.Context(), total)
}

func (x *exchange) holdYAML(text string, values int) error {
	if err := x.handler.service.Limits().CheckMemory(values * limit.BytesPerYAMLValue); err != nil {
		return err
	}
	return x.holdBytes(inflight.YAMLBytes(len(text), values))
}

// beginHeavyWork waits for the request's turn and checks its memory, for work that the service's budget does not cover.
func (x *exchange) beginHeavyWork(bytes int) error {
	if x.reservation == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(x.request.Context(), x.handler.service.Limits().Duration)
	defer cancel()
	if err := x.reservation.BeginHeavyWork(ctx); err != nil {
		return err
	}
	return x.reservation.CheckMemory(x.handler.service.Limits(), bytes)
}

// sendingClient and readingClient are the client as an inflight.Peer, while it sends a body and while it reads a reply.
type (
	sendingClient struct{ *exchange }
	readingClient struct{ *exchange }
)

var longAgo = time.Unix(1, 0)

func (c sendingClient) Interrupt() { _ = http.NewResponseController(c).SetReadDeadline(longAgo) }

func (c readingClient) Interrupt() { _ = http.NewResponseController(c).SetWriteDeadline(longAgo) }
