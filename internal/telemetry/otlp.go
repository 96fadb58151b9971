package telemetry

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

type protocol string

const (
	noExport protocol = ""
	overHTTP protocol = "http/protobuf"
	overGRPC protocol = "grpc"
)

// protocolFor reads the standard variables for a signal, TRACES or METRICS. Unlike the standard, it exports
// nothing until one of them asks, so that a server with no collector stays silent.
func protocolFor(signal string) (protocol, error) {
	setting := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_"+signal+"_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	exporter, chosen := os.Getenv("OTEL_"+signal+"_EXPORTER"), cmp.Or(protocol(setting("PROTOCOL")), overHTTP)
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), exporter == "" && setting("ENDPOINT") == "":
		return noExport, nil
	case exporter == "none", exporter == "prometheus" && signal == "METRICS":
		return noExport, nil
	case exporter != "" && exporter != "otlp":
		return noExport, fmt.Errorf("OTEL_%s_EXPORTER is %q; it must be otlp or none", signal, exporter)
	case chosen != overHTTP && chosen != overGRPC:
		return noExport, fmt.Errorf("the OTLP protocol is %q; it must be %s or %s", chosen, overHTTP, overGRPC)
	default:
		return chosen, nil
	}
}

// newTracerProvider exports in batches from a bounded queue, which drops spans rather than hold up a request.
// With no exporter it samples nothing, but still gives each request a trace id for the log.
func newTracerProvider(ctx context.Context, service *resource.Resource, direct sdktrace.SpanExporter) (*sdktrace.TracerProvider, error) {
	if direct != nil {
		return sdktrace.NewTracerProvider(sdktrace.WithResource(service), sdktrace.WithSyncer(direct)), nil
	}
	var exporter sdktrace.SpanExporter
	chosen, err := protocolFor("TRACES")
	switch chosen {
	case overHTTP:
		exporter, err = otlptracehttp.New(ctx)
	case overGRPC:
		exporter, err = otlptracegrpc.New(ctx)
	default:
		return sdktrace.NewTracerProvider(sdktrace.WithSampler(sdktrace.NeverSample())), err
	}
	if err != nil {
		return nil, fmt.Errorf("setting up the export of spans: %w", err)
	}
	return sdktrace.NewTracerProvider(sdktrace.WithResource(service), sdktrace.WithBatcher(exporter)), nil
}

// pushedMetrics returns the option that sends metrics by OTLP, if the environment asks for that.
func pushedMetrics(ctx context.Context) ([]sdkmetric.Option, error) {
	var exporter sdkmetric.Exporter
	chosen, err := protocolFor("METRICS")
	switch chosen {
	case overHTTP:
		exporter, err = otlpmetrichttp.New(ctx)
	case overGRPC:
		exporter, err = otlpmetricgrpc.New(ctx)
	default:
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("setting up the export of metrics: %w", err)
	}
	return []sdkmetric.Option{sdkmetric.WithReader(sdkmetric.NewPeriodicReader(exporter))}, nil
}
