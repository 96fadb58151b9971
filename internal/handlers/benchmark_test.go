package handlers_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

// discard is a ResponseWriter that costs nothing itself.
type discard struct {
	header http.Header
	status int
}

func (d *discard) Header() http.Header            { return d.header }
func (d *discard) WriteHeader(status int)         { d.status = status }
func (d *discard) Write(data []byte) (int, error) { return len(data), nil }

// repeater returns a function that sends a workload's request through the handler once more.
func repeater(t testing.TB, w workload.Workload) func() {
	t.Helper()
	server, body, reply := newServer(t), strings.NewReader(w.Body), &discard{header: http.Header{}}
	request := httptest.NewRequest(http.MethodPost, w.Path, body)
	return func() {
		body.Reset(w.Body)
		if server.ServeHTTP(reply, request); reply.status != http.StatusOK {
			t.Fatalf("%s: status %d", w.Name, reply.status)
		}
	}
}

func BenchmarkHandler(b *testing.B) {
	for _, w := range append(workload.All(), workload.Features()...) {
		b.Run(w.Name, func(b *testing.B) {
			send := repeater(b, w)
			b.SetBytes(int64(len(w.Body)))
			b.ReportAllocs()
			for b.Loop() {
				send()
			}
		})
	}
}

func TestAllocations(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs with -short, allocates too")
	}
	count := func(w workload.Workload) float64 { return testing.AllocsPerRun(20, repeater(t, w)) }
	typical, large := count(workload.PatchTypical()), count(workload.PatchLarge(1<<20))
	if typical > 95 {
		t.Errorf("a typical patch makes %v allocations", typical)
	}
	if large > typical+10 {
		t.Errorf("50,000 untouched fields raise the allocations from %v to %v", typical, large)
	}
}
