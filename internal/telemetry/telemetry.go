// Package telemetry logs, traces and counts requests. It is given codes, counts and places in a spec,
// and never a document's values or a message that might hold them.
package telemetry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/patchbay-dev/patchbay/internal/cache"
	"github.com/patchbay-dev/patchbay/internal/version"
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
}

// Telemetry is the log, the tracer and the metrics of one server.
type Telemetry struct {
	Log *zap.Logger

	logBuffer    *zapcore.BufferedWriteSyncer
	traces       *sdktrace.TracerProvider
	tracer       trace.Tracer
	maxStepSpans int
	metrics      *metrics
}

// New sets telemetry up. It opens no connection unless the environment asks for OTLP.
func New(ctx context.Context, config Config) (*Telemetry, error) {
	t := &Telemetry{maxStepSpans: config.MaxStepSpans}
	t.logBuffer = &zapcore.BufferedWriteSyncer{WS: unsynced{config.Log}, FlushInterval: logFlushInterval}
	t.Log = zap.New(zapcore.NewCore(newLogEncoder(), t.logBuffer, config.LogLevel))
	service, err := resource.New(ctx, resource.WithTelemetrySDK(), resource.WithAttributes(
		attribute.String("service.name", "patchbay"), attribute.String("service.version", version.String())), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("reading OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	if t.traces, err = newTracerProvider(ctx, service, config.Spans); err != nil {
		return nil, err
	}
	t.tracer = t.traces.Tracer(scopeName)
	t.metrics, err = newMetrics(ctx, service, config.CacheStats)
	return t, err
}

func newLogEncoder() zapcore.Encoder {
	config := zap.NewProductionEncoderConfig()
	config.TimeKey, config.EncodeTime = "time", zapcore.RFC3339NanoTimeEncoder
	return zapcore.NewJSONEncoder(config)
}

// unsynced is a log with no fsync, which a terminal or a pipe would refuse.
type unsynced struct{ io.Writer }

func (unsynced) Sync() error { return nil }

// LogExportErrors sends the errors of OpenTelemetry, which has one handler for the process, to this log.
func (t *Telemetry) LogExportErrors() {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { t.Log.Warn("telemetry export failed", zap.Error(err)) }))
}

// MetricsHandler serves the metrics in Prometheus's format.
func (t *Telemetry) MetricsHandler() http.Handler { return t.metrics.handler }

// Shutdown sends what is left, for as long as ctx allows.
func (t *Telemetry) Shutdown(ctx context.Context) {
	if err := errors.Join(t.traces.Shutdown(ctx), t.metrics.provider.Shutdown(ctx)); err != nil {
		t.Log.Warn("telemetry was not all sent", zap.Error(err))
	}
	_ = t.logBuffer.Stop() // there is nowhere left to report it
}
