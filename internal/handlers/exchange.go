package handlers

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"go.uber.org/zap"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// exchange is one request and its reply. It is the ResponseWriter that every route gets.
type exchange struct {
	middleware.WrapResponseWriter
	handler *Handler
	request *http.Request
	options wire.Query
	span    telemetry.Request
	outcome telemetry.HTTPOutcome
	// reservation is nil unless the request has been admitted.
	reservation *inflight.Reservation
	// bodyRead is set once nothing of the request's body is left on the connection, and bodyAbandoned
	// once the rest has proved too slow to wait for.
	bodyRead, bodyAbandoned bool
}

// handle adapts a route that replies itself, or returns the problem to reply with.
func handle(route func(*exchange) error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		x := w.(*exchange)
		if err := route(x); err != nil {
			x.sendProblem(err)
		}
	}
}

// require is middleware that lets a request through unless check refuses it.
func require(check func(*exchange) error) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return handle(func(x *exchange) error {
			err := check(x)
			if err == nil {
				next.ServeHTTP(x, x.request)
			}
			return err
		})
	}
}

var noSniffing = []string{"nosniff"}

// observe wraps every request: it gives out ids, survives a panic, and reports the outcome.
func (h *Handler) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{
			WrapResponseWriter: middleware.NewWrapResponseWriter(w, r.ProtoMajor),
			handler:            h,
			request:            r,
			bodyRead:           r.ContentLength == 0,
		}
		switch r.URL.Path {
		case "/healthz", "/readyz", "/metrics":
			x.span = h.telemetry.BeginRoutine(r.Context(), r.Header)
		default:
			x.span = h.telemetry.BeginHTTP(r.Context(), r.Header)
		}
		x.outcome.RequestID = requestID(r.Header)
		header := w.Header()
		header["X-Request-Id"] = []string{x.outcome.RequestID}
		header["X-Trace-Id"] = []string{x.span.TraceID}
		header["X-Content-Type-Options"] = noSniffing
		defer x.finish()
		next.ServeHTTP(x, r)
	})
}

func (x *exchange) finish() {
	if cause := recover(); cause != nil {
		// A panic's value may quote a document, so only its type is logged.
		x.handler.telemetry.Log.Error("panic", zap.String("request_id", x.outcome.RequestID),
			zap.String("type", fmt.Sprintf("%T", cause)), zap.Stack("stack"))
		if x.Status() == 0 {
			x.sendProblem(fault.New(fault.Internal, "", "internal error"))
		}
	}
	x.release()
	x.completeOutcome()
	x.handler.telemetry.EndHTTP(&x.span, &x.outcome)
	if x.outcome.Trace != nil {
		x.outcome.Trace.Release()
	}
}

func (x *exchange) completeOutcome() {
	o := &x.outcome
	o.Status = x.Status()
	o.ReplyBytes = x.BytesWritten()
	o.Method = knownMethod(x.request.Method)
	route := chi.RouteContext(x.request.Context()).RoutePattern()
	o.Route = cmp.Or(route, "unmatched")
	o.Path = x.request.URL.Path
	if route == "" || o.Status == http.StatusNotFound {
		o.Path = "/REDACTED" // a path that leads to nothing is the caller's own text
	}
	o.Scheme = "http"
	if x.request.TLS != nil {
		o.Scheme = "https"
	}
}

func knownMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions:
		return method
	default:
		return "_OTHER"
	}
}

// requestID keeps the caller's id if it is plain enough for a log and a header.
func requestID(header http.Header) string {
	const longest = 128
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:/=+"
	if id := header.Get("X-Request-Id"); id != "" && len(id) <= longest && strings.Trim(id, plain) == "" {
		return id
	}
	var id [8]byte
	binary.LittleEndian.PutUint64(id[:], rand.Uint64())
	return hex.EncodeToString(id[:])
}
