package handlers

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"
	"go.uber.org/zap"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// exchange is one request and its reply. It is the ResponseWriter that every route gets.
type exchange struct {
	http.ResponseWriter
	handler *Handler
	request *http.Request
	ctx     context.Context
	options wire.Query
	span    telemetry.Request
	outcome telemetry.Outcome
	pass    pass
	// bodyRead is set once nothing of the request's body is left on the connection.
	bodyRead bool
}

func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) WriteHeader(status int) {
	x.outcome.Status = status
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(data []byte) (int, error) {
	if x.outcome.Status == 0 {
		x.outcome.Status = http.StatusOK
	}
	x.outcome.ReplyBytes += len(data)
	return x.ResponseWriter.Write(data)
}

// send replies with a whole body.
func (x *exchange) send(status int, contentType string, body []byte) {
	x.leaveLane()
	header := x.Header()
	header["Content-Type"], header["Content-Length"] = []string{contentType}, []string{strconv.Itoa(len(body))}
	x.WriteHeader(status)
	x.writeAtOnce(body)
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

// guard is middleware that lets a request through unless check refuses it.
func guard(check func(*exchange) error) func(http.Handler) http.Handler {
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
		x := &exchange{ResponseWriter: w, handler: h, request: r, ctx: r.Context(), bodyRead: r.ContentLength == 0}
		x.span = h.telemetry.Begin(r.Context(), r.Header)
		x.outcome.RequestID = requestID(r.Header)
		header := w.Header()
		header["X-Request-Id"], header["X-Trace-Id"] = []string{x.outcome.RequestID}, []string{x.span.TraceID}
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
		if x.outcome.Status == 0 {
			x.sendProblem(fault.New(fault.Internal, "", "internal error"))
		}
	}
	x.leaveGate()
	o := &x.outcome
	o.Method, o.Route = knownMethod(x.request.Method), chi.RouteContext(x.request.Context()).RoutePattern()
	if o.Route == "" {
		o.Route = "unmatched"
	}
	o.Routine = o.Route == "/healthz" || o.Route == "/readyz" || o.Route == "/metrics"
	x.handler.telemetry.End(&x.span, o)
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
	const longest, plain = 128, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:/=+"
	if id := header.Get("X-Request-Id"); id != "" && len(id) <= longest && strings.Trim(id, plain) == "" {
		return id
	}
	var id [8]byte
	binary.LittleEndian.PutUint64(id[:], rand.Uint64())
	return hex.EncodeToString(id[:])
}
