package telemetry

import (
	"os"
	"strings"
	"testing"

	"go.uber.org/zap"
)

// What is logged, traced and counted is tested through the handlers.

func TestTheStandardVariablesChooseTheExporter(t *testing.T) {
	const endpoint = "EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:4318 "
	for variables, want := range map[string][2]protocol{
		"":                                       {noExport, noExport},
		endpoint:                                 {overHTTP, overHTTP},
		endpoint + "EXPORTER_OTLP_PROTOCOL=grpc": {overGRPC, overGRPC},
		endpoint + "EXPORTER_OTLP_TRACES_PROTOCOL=grpc METRICS_EXPORTER=none":        {overGRPC, noExport},
		endpoint + "SDK_DISABLED=true":                                               {noExport, noExport},
		endpoint + "EXPORTER_OTLP_METRICS_PROTOCOL=http/json":                        {overHTTP, overHTTP},
		"EXPORTER_OTLP_TRACES_ENDPOINT=http://127.0.0.1:4318/v1/traces":              {overHTTP, noExport},
		"TRACES_EXPORTER=zipkin METRICS_EXPORTER=otlp":                               {noExport, overHTTP},
		"TRACES_EXPORTER=console,OTLP METRICS_EXPORTER=otlp,prometheus":              {overHTTP, overHTTP},
		endpoint + "TRACES_EXPORTER=console METRICS_EXPORTER=prometheus":             {overHTTP, noExport},
		endpoint + "EXPORTER_OTLP_PROTOCOL=GRPC EXPORTER_OTLP_TRACES_PROTOCOL=smoke": {overGRPC, overGRPC},
	} {
		t.Run(variables, func(t *testing.T) {
			for _, inherited := range os.Environ() {
				if name, _, _ := strings.Cut(inherited, "="); strings.HasPrefix(name, "OTEL_") {
					t.Setenv(name, "")
				}
			}
			for variable := range strings.FieldsSeq(variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv("OTEL_"+name, value)
			}
			for i, signal := range []string{"TRACES", "METRICS"} {
				got := environment{log: zap.NewNop()}.protocolFor(signal)
				if got != want[i] {
					t.Errorf("%s: got %q, want %q", signal, got, want[i])
				}
			}
		})
	}
}
