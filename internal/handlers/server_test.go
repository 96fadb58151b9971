package handlers_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// setup is what a test may change about its server.
type setup struct {
	service   service.Config
	telemetry telemetry.Config
	handlers  handlers.Config
}

// testServer is the whole service, without a socket.
type testServer struct {
	*handlers.Handler
	telemetry *telemetry.Telemetry
}

func newServer(t testing.TB, changes ...func(*setup)) testServer {
	t.Helper()
	s := setup{
		service:   service.Config{Limits: limit.Defaults(), CacheBytes: 16 * limit.MiB},
		telemetry: telemetry.Config{Log: io.Discard, MaxStepSpans: 8},
		handlers:  handlers.Config{Capacity: handlers.Capacity{Requests: 64, InFlightBytes: 64 * limit.MiB}},
	}
	for _, change := range changes {
		change(&s)
	}
	s.handlers.Service = service.New(s.service)
	s.telemetry.CacheStats = s.handlers.Service.CacheStats
	var err error
	if s.handlers.Telemetry, err = telemetry.New(t.Context(), s.telemetry); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.handlers.Telemetry.Shutdown(context.WithoutCancel(t.Context())) })
	return testServer{Handler: handlers.New(s.handlers), telemetry: s.handlers.Telemetry}
}

// newWatchedServer also returns a function for the log so far, and the spans.
func newWatchedServer(t *testing.T) (server testServer, log func() string, spans *tracetest.InMemoryExporter) {
	t.Helper()
	var lines bytes.Buffer
	spans = tracetest.NewInMemoryExporter()
	server = newServer(t, func(s *setup) { s.telemetry.Log, s.telemetry.Spans = &lines, spans })
	return server, func() string { _ = server.telemetry.Log.Sync(); return lines.String() }, spans
}

// send takes headers as names and values in turn.
func (s testServer) send(method, path string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(method, path, body), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s.ServeHTTP(reply, request)
	return reply
}

func (s testServer) post(path, body string, headers ...string) *httptest.ResponseRecorder {
	return s.send(http.MethodPost, path, strings.NewReader(body), headers...)
}

func (s testServer) get(path string) *httptest.ResponseRecorder {
	return s.send(http.MethodGet, path, nil)
}

var description = sync.OnceValues(func() (*openapi3.T, error) {
	return openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
})

// parseReply returns the reply to a POST, after checking it against api/openapi.yaml.
func parseReply(t testing.TB, path string, reply *httptest.ResponseRecorder) document.Value {
	t.Helper()
	described, err := description()
	if err != nil {
		t.Fatal(err)
	}
	route, _, _ := strings.Cut(path, "?")
	schema := replySchema(described.Paths.Find(route).Post, reply)
	if schema.IsEmpty() {
		t.Fatalf("status %d with %q is not described: %s", reply.Code, reply.Header().Get("Content-Type"), reply.Body)
	}
	body, _, err := document.Reader{Limits: new(limit.Defaults()), Envelope: 8}.One(reply.Body.String(), document.Unknown)
	if err != nil {
		t.Fatalf("the reply cannot be read: %v\n%s", err, reply.Body)
	}
	// The validator has no word for a number such as 1e400, which a document may hold.
	if err := schema.VisitJSON(document.ToAny(body)); err != nil && !strings.Contains(err.Error(), "Inf") {
		t.Fatalf("the reply breaks its description: %v", err)
	}
	return body
}

// replySchema is empty if the operation has no such reply.
func replySchema(operation *openapi3.Operation, reply *httptest.ResponseRecorder) *openapi3.Schema {
	if response := operation.Responses.Status(reply.Code); response != nil {
		if content := response.Value.Content.Get(reply.Header().Get("Content-Type")); content != nil {
			return content.Schema.Value
		}
	}
	return openapi3.NewSchema()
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
