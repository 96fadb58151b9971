package handlers

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/go-chi/cors"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Access says who may call /v1. The zero value lets everyone in, and sends no CORS headers.
type Access struct {
	// ClientCertificate demands one that the TLS handshake has verified. The handshake itself does not,
	// so that probes and scrapes need none.
	ClientCertificate bool
	Tokens            []Token
	CORSOrigins       []string
}

// Token is a bearer token's hash. Hashes have one length, so comparing them tells nothing of the token's.
type Token [sha256.Size]byte

// NewToken hashes a token.
func NewToken(secret string) Token { return sha256.Sum256([]byte(secret)) }

func (a Access) check(x *exchange) error {
	if tls := x.request.TLS; a.ClientCertificate && (tls == nil || len(tls.VerifiedChains) == 0) {
		return fault.New(fault.Unauthorized, "", "a client certificate is required")
	}
	if len(a.Tokens) > 0 && !a.knowsToken(x.request.Header.Get("Authorization")) {
		x.Header().Set("WWW-Authenticate", "Bearer")
		return fault.New(fault.Unauthorized, "", "a valid bearer token is required in the Authorization header")
	}
	return nil
}

func (a Access) knowsToken(authorization string) bool {
	scheme, secret, _ := strings.Cut(authorization, " ")
	given, matches := NewToken(strings.TrimSpace(secret)), 0
	for _, known := range a.Tokens {
		matches |= subtle.ConstantTimeCompare(given[:], known[:])
	}
	return matches == 1 && strings.EqualFold(scheme, "Bearer")
}

func (a Access) cors(next http.Handler) http.Handler {
	if len(a.CORSOrigins) == 0 {
		return next
	}
	const preflightSeconds = 600
	return cors.Handler(cors.Options{
		AllowedOrigins: a.CORSOrigins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{"Accept", "Authorization", "Content-Type", "Traceparent", "Tracestate", "X-Request-Id"},
		ExposedHeaders: []string{"Retry-After", "X-Request-Id", "X-Trace-Id"},
		MaxAge:         preflightSeconds,
	})(next)
}
