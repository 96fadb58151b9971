package handlers_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

type setup = handlerstest.Setup

var (
	newServer  = handlerstest.NewServer
	parseReply = handlerstest.ParseReply
)

// newWatchedServer also returns a function for the log so far, and the spans.
func newWatchedServer(t *testing.T) (server handlerstest.Server, log func() string, spans *tracetest.InMemoryExporter) {
	t.Helper()
	var lines bytes.Buffer
	spans = tracetest.NewInMemoryExporter()
	server = newServer(t, func(s *setup) { s.Telemetry.Log, s.Telemetry.Spans = &lines, spans })
	return server, func() string { _ = server.Telemetry.Log.Sync(); return lines.String() }, spans
}

// assertProblem checks a reply's status and code, and that it holds each text.
func assertProblem(t *testing.T, reply *httptest.ResponseRecorder, status int, code string, texts ...string) {
	t.Helper()
	problem := documenttest.Parse(t, reply.Body.String())
	if reply.Code != status || problem.Get("code").Str() != code || reply.Header().Get("Content-Type") != "application/problem+json" {
		t.Fatalf("got %d %.300s, want a %d problem with code %s", reply.Code, reply.Body, status, code)
	}
	assertHolds(t, reply.Body.String(), texts...)
}

func assertHolds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.2000s", part, text)
		}
	}
}

func assertOK(t testing.TB, reply *httptest.ResponseRecorder) {
	t.Helper()
	if reply.Code != http.StatusOK {
		t.Fatalf("got %d: %.1000s", reply.Code, reply.Body)
	}
}
