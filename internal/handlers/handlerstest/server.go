// Package handlerstest runs the whole service for a test, without a socket, and checks its replies against api/openapi.yaml.
package handlerstest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// Setup is what a test may change about its server.
type Setup struct {
	Service   service.Config
	Telemetry telemetry.Config
	Handlers  handlers.Config
}

// Server takes a test's requests.
type Server struct {
	*handlers.Handler
	Telemetry *telemetry.Telemetry
}

// NewServer returns a server with the default limits, after the changes.
func NewServer(t testing.TB, changes ...func(*Setup)) Server {
	t.Helper()
	setup := Setup{
		Service:   service.Config{Limits: limit.Defaults(), CacheBytes: 16 * limit.MiB},
		Telemetry: telemetry.Config{Log: io.Discard, MaxStepSpans: 8},
		Handlers:  handlers.Config{Capacity: inflight.Capacity{Requests: 64, InFlightBytes: 64 * limit.MiB}},
	}
	for _, change := range changes {
		change(&setup)
	}
	setup.Handlers.Service = service.New(setup.Service)
	setup.Telemetry.CacheStats = setup.Handlers.Service.CacheStats
	observer, err := telemetry.New(t.Context(), setup.Telemetry)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { observer.Shutdown(context.WithoutCancel(t.Context())) })
	setup.Handlers.Telemetry = observer
	return Server{Handler: handlers.New(setup.Handlers), Telemetry: observer}
}

// Send takes headers as names and values in turn.
func (s Server) Send(method, path string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, body)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	s.ServeHTTP(reply, request)
	return reply
}

// Post sends a body.
func (s Server) Post(path, body string, headers ...string) *httptest.ResponseRecorder {
	return s.Send(http.MethodPost, path, strings.NewReader(body), headers...)
}

// Get asks for a page.
func (s Server) Get(path string) *httptest.ResponseRecorder {
	return s.Send(http.MethodGet, path, nil)
}
