package handlers_test

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

type sampleRequest struct {
	name, path, body string
}

// sampleRequests returns the examples, this package's cases, and a share of those of the engine and the functions.
func sampleRequests(t documenttest.T) []sampleRequest {
	var samples []sampleRequest
	for _, example := range examples.All() {
		samples = append(samples, sampleRequest{example.Name, example.Path, example.Body})
	}
	for _, files := range []struct {
		pattern  string
		everyNth int
	}{
		{"testdata/*.yaml", 1},
		{"../engine/testdata/*.yaml", 4},
		{"../engine/transform/testdata/*.yaml", 4},
		{"../crossplane/functions/testdata/*.yaml", 4},
	} {
		for i, named := range casetest.Load[handlerstest.Case](t, files.pattern) {
			request := named.Case.Request
			if i%files.everyNth == 0 && request.Exists() && request.Size() < 8<<10 {
				samples = append(samples, sampleRequest{named.Name, cmp.Or(named.Case.Path, "/v1/patch"), named.Case.Body()})
			}
		}
	}
	return samples
}

// postUntil sends a request whose time is up from the nth look at the clock on, and reports whether it got that far.
func postUntil(t *testing.T, server handlerstest.Server, sample sampleRequest, nth int) (*httptest.ResponseRecorder, bool) {
	looks := 0
	ctx := limit.WithClock(t.Context(), func() time.Time {
		looks++
		if looks >= nth {
			return time.Now().Add(time.Hour)
		}
		return time.Now()
	})
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, httptest.NewRequestWithContext(ctx, http.MethodPost, sample.path, strings.NewReader(sample.body)))
	return reply, looks >= nth
}

func TestTheTimeCanEndAtEveryPointOfEachRoute(t *testing.T) {
	const mostPoints = 1000 // a case with more is about size
	server := handlerstest.NewServer(t, func(s *handlerstest.Setup) { s.Service.CacheBytes = 0 })
	points := map[string]int{}
	for _, sample := range sampleRequests(t) {
		route, _, _ := strings.Cut(sample.path, "?")
		if _, ended := postUntil(t, server, sample, mostPoints); ended {
			continue
		}
		for nth := 1; ; nth++ {
			reply, ended := postUntil(t, server, sample, nth)
			if !ended {
				break
			}
			points[route]++
			if reply.Code != http.StatusUnprocessableEntity || !strings.Contains(reply.Body.String(), string(fault.LimitExceeded)) {
				t.Errorf("%s, ended at point %d: got %d %.300s", sample.name, nth, reply.Code, reply.Body)
				break
			}
		}
	}
	for _, route := range []string{"/v1/patch", "/v1/render", "/v1/lint", "/v1/krm"} {
		if points[route] < 20 {
			t.Errorf("%s was ended at only %d points", route, points[route])
		}
	}
	t.Log(points)
}
