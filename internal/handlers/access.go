package handlers

import (
	"net/http"

	"github.com/go-chi/cors"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Access says who may call /v1. The zero value lets everyone in but the pages of other sites, and sends no CORS headers.
type Access struct {
	// ClientCertificate demands one that the TLS handshake has verified. The handshake itself does not,
	// so that probes and scrapes need none.
	ClientCertificate bool
	// Tokens returns the tokens in force, of which a request needs one. It is nil if none is needed.
	Tokens      func() Tokens
	CORSOrigins []string
	// Loopback says that the server listens only on a loopback address.
	Loopback bool
}

func (a Access) check(x *exchange) error {
	if tls := x.request.TLS; a.ClientCertificate && (tls == nil || len(tls.VerifiedChains) == 0) {
		return fault.New(fault.Unauthorized, "", "a client certificate is required")
	}
	if a.Tokens == nil {
		return nil
	}
	name, found := a.Tokens().find(x.request.Header.Get("Authorization"))
	if !found {
		x.Header().Set("WWW-Authenticate", "Bearer")
		return fault.New(fault.Unauthorized, "", "a valid bearer token is required in the Authorization header")
	}
	x.outcome.TokenName = name
	return nil
}

func (h *Handler) cors(next http.Handler) http.Handler {
	if len(h.access.CORSOrigins) == 0 {
		return next
	}
	const preflightSeconds = 600
	headers := []string{"Accept", "Authorization", "Baggage", "Content-Encoding", "Content-Type", "Traceparent", "Tracestate", "X-Request-Id"}
	return cors.Handler(cors.Options{
		AllowedOrigins: h.access.CORSOrigins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: append(headers, h.telemetry.TraceHeaders()...),
		ExposedHeaders: []string{"Retry-After", "X-Request-Id", "X-Trace-Id"},
		MaxAge:         preflightSeconds,
	})(next)
}
