// Package telemetry logs, traces and counts requests. It is given codes, counts and places in a spec,
// and never a document's values or a message that might hold them.
package telemetry

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/go-logr/logr/funcr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/patchbay-dev/patchbay/internal/service/cache"
)

const scopeName = "github.com/patchbay-dev/patchbay"

// A write to the log is a system call, which would be a tenth of a small request's cost if made for each line.
const logFlushInterval = 100 * time.Millisecond

// Config says where telemetry goes. The standard OTEL_* variables say the rest.
type Config struct {
	Log          io.Writer
	LogLevel     zapcore.Level
	MaxStepSpans int
	CacheStats   func() map[string]cache.Stats
	// Spans, if set, gets each span as it ends, in place of an OTLP exporter.
	Spans sdktrace.SpanExporter
	// LogSDKErrors sends OpenTelemetry's own errors to this log. It has one handler for them in a process, so only a main sets this.
	LogSDKErrors bool
}

// Telemetry is the log, the tracer and the metrics of one server.
type Telemetry struct {
	Log *zap.Logger

	logBuffer    *zapcore.BufferedWriteSyncer
	traces       *sdktrace.TracerProvider
	tracer       trace.Tracer
	unsampled    trace.Tracer
	propagator   propagation.TextMapPropagator
	maxStepSpans int
	metrics      *metrics
}

// New sets telemetry up. It opens no connection unless the environment asks for OTLP,
// and it warns of a variable that it cannot use.
func New(ctx context.Context, config Config) (*Telemetry, error) {
	t := &Telemetry{maxStepSpans: config.MaxStepSpans}
	t.logBuffer = &zapcore.BufferedWriteSyncer{WS: unsynced{config.Log}, FlushInterval: logFlushInterval}
	t.Log = zap.New(zapcore.NewCore(newLogEncoder(), t.logBuffer, config.LogLevel))
	if config.LogSDKErrors {
		t.logSDKErrors()
	}
	env := environment{log: t.Log}
	service := env.resource(ctx)
	var export sdktrace.TracerProviderOption
	if config.Spans != nil {
		export = sdktrace.WithSyncer(config.Spans)
	} else {
		export = env.spanExport(ctx)
	}
	t.traces = sdktrace.NewTracerProvider(export, sdktrace.WithResource(service))
	t.tracer = t.traces.Tracer(scopeName)
	t.unsampled = sdktrace.NewTracerProvider(neverSample).Tracer(scopeName)
	t.propagator = env.propagator()

	var err error
	t.metrics, err = newMetrics(append(env.metricExport(ctx), sdkmetric.WithResource(service)), config.CacheStats)
	return t, err
}

func newLogEncoder() zapcore.Encoder {
	config := zap.NewProductionEncoderConfig()
	config.TimeKey = "time"
	config.EncodeTime = zapcore.RFC3339NanoTimeEncoder
	return zapcore.NewJSONEncoder(config)
}

// unsynced is a log with no fsync, which a terminal or a pipe would refuse.
type unsynced struct{ io.Writer }

func (unsynced) Sync() error { return nil }

func (t *Telemetry) logSDKErrors() {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { t.Log.Warn("telemetry export failed", zap.Error(err)) }))
	// The SDK's other complaints are about settings. They would go to stderr as plain text.
	warn := func(_, text string) { t.Log.Warn("a telemetry setting is ignored", zap.String("reason", text)) }
	otel.SetLogger(funcr.New(warn, funcr.Options{}))
}

// TraceHeaders returns the headers by which a caller may name its span.
func (t *Telemetry) TraceHeaders() []string { return t.propagator.Fields() }

// MetricsHandler serves the metrics in Prometheus's format.
func (t *Telemetry) MetricsHandler() http.Handler { return t.metrics.handler }

// Shutdown sends what is left, for as long as ctx allows.
func (t *Telemetry) Shutdown(ctx context.Context) {
	if err := errors.Join(t.traces.Shutdown(ctx), t.metrics.provider.Shutdown(ctx)); err != nil {
		t.Log.Warn("telemetry was not all sent", zap.Error(err))
	}
	_ = t.logBuffer.Stop() // there is nowhere left to report it
}
