package telemetry

import (
	"os"
	"strings"
	"testing"
)

// What is logged, traced and counted is tested through the handlers.

func TestTheStandardVariablesChooseTheExporter(t *testing.T) {
	const endpoint = "EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:4318 "
	const refused = "refused"
	for variables, want := range map[string][2]protocol{
		"":                                       {noExport, noExport},
		endpoint:                                 {overHTTP, overHTTP},
		endpoint + "EXPORTER_OTLP_PROTOCOL=grpc": {overGRPC, overGRPC},
		endpoint + "EXPORTER_OTLP_TRACES_PROTOCOL=grpc METRICS_EXPORTER=none": {overGRPC, noExport},
		endpoint + "SDK_DISABLED=true":                                        {noExport, noExport},
		endpoint + "EXPORTER_OTLP_METRICS_PROTOCOL=http/json":                 {overHTTP, refused},
		"EXPORTER_OTLP_TRACES_ENDPOINT=http://127.0.0.1:4318/v1/traces":       {overHTTP, noExport},
		"TRACES_EXPORTER=zipkin METRICS_EXPORTER=otlp":                        {refused, overHTTP},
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
				got, err := protocolFor(signal)
				if err != nil {
					got = refused
				}
				if got != want[i] {
					t.Errorf("%s: got %q, want %q", signal, got, want[i])
				}
			}
		})
	}
}
