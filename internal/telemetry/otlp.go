package telemetry

import (
	"context"

	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.uber.org/zap"
)

// neverSample still gives each request a trace id, for the log.
var neverSample = sdktrace.WithSampler(sdktrace.NeverSample())

// spanExport returns the option that sends spans by OTLP, or else the one that samples none. Spans go in
// batches from a bounded queue, which drops them rather than hold up a request.
func (e environment) spanExport(ctx context.Context) sdktrace.TracerProviderOption {
	var exporter sdktrace.SpanExporter
	var err error
	switch e.protocolFor("TRACES") {
	case overHTTP:
		exporter, err = otlptracehttp.New(ctx)
	case overGRPC:
		exporter, err = otlptracegrpc.New(ctx)
	default:
		return neverSample
	}
	if err != nil {
		e.log.Warn("spans will not be exported", zap.Error(err))
		return neverSample
	}
	return sdktrace.WithBatcher(exporter, e.batching()...)
}

// metricExport returns the option that sends metrics by OTLP, if the environment asks for that.
func (e environment) metricExport(ctx context.Context) []sdkmetric.Option {
	var exporter sdkmetric.Exporter
	var err error
	switch e.protocolFor("METRICS") {
	case overHTTP:
		exporter, err = otlpmetrichttp.New(ctx)
	case overGRPC:
		exporter, err = otlpmetricgrpc.New(ctx)
	default:
		return nil
	}
	if err != nil {
		e.log.Warn("metrics will not be exported", zap.Error(err))
		return nil
	}
	return []sdkmetric.Option{sdkmetric.WithReader(sdkmetric.NewPeriodicReader(exporter))}
}
