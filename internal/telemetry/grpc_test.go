package telemetry_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

func TestACallIsLoggedTracedAndCounted(t *testing.T) {
	const traceID, callerSpan = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	var log strings.Builder
	exporter := tracetest.NewInMemoryExporter()
	noCache := func() map[string]cache.Stats { return nil }
	observer, err := telemetry.New(t.Context(), telemetry.Config{Log: &log, Spans: exporter, CacheStats: noCache})
	if err != nil {
		t.Fatal(err)
	}
	defer observer.Shutdown(t.Context())

	call := observer.BeginCall(metadata.NewIncomingContext(t.Context(), metadata.Pairs("traceparent", "00-"+traceID+"-"+callerSpan+"-01")))
	refused := telemetry.Outcome{Code: fault.Overloaded, Limit: "max-requests"}
	observer.EndCall(&call, &telemetry.CallOutcome{Outcome: refused, Method: "/a.Runner/Run", Status: codes.Unavailable})

	spans := exporter.GetSpans()
	if len(spans) != 1 || spans[0].Name != "a.Runner/Run" || spans[0].Parent.SpanID().String() != callerSpan {
		t.Errorf("spans: %+v", spans)
	}
	_ = observer.Log.Sync()
	metrics := httptest.NewRecorder()
	observer.MetricsHandler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	told := log.String() + metrics.Body.String()
	for _, want := range []string{
		`"trace_id":"` + traceID + `","method":"a.Runner/Run","grpc_status":"UNAVAILABLE"`,
		`rpc_server_call_duration_seconds_count{code="overloaded",rpc_method="a.Runner/Run",rpc_status_code="UNAVAILABLE",rpc_system_name="grpc"} 1`,
		`patchbay_refusals_total{limit="max-requests"} 1`,
	} {
		if !strings.Contains(told, want) {
			t.Errorf("%s is not in\n%s", want, told)
		}
	}
}
