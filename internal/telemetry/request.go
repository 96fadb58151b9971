package telemetry

import (
	"context"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	oteltrace "go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Request is the telemetry of one request under way, by HTTP or gRPC.
type Request struct {
	TraceID string
	ctx     context.Context
	span    oteltrace.Span
	start   time.Time
	routine bool
}

// Outcome is what telemetry learns of a request, whatever its protocol.
type Outcome struct {
	Code                     fault.Code
	Limit                    string // the setting that refused the request
	RequestBytes, ReplyBytes int
	Trace                    *trace.Trace // nil if nothing ran
	Items, FailedItems       int          // of a batch
}

var serverSpan = []oteltrace.SpanStartOption{oteltrace.WithSpanKind(oteltrace.SpanKindServer)}

func (t *Telemetry) begin(ctx context.Context, tracer oteltrace.Tracer, headers propagation.TextMapCarrier) Request {
	ctx = t.propagator.Extract(ctx, headers)
	ctx, span := tracer.Start(ctx, "request", serverSpan...)
	return Request{TraceID: span.SpanContext().TraceID().String(), ctx: ctx, span: span, start: time.Now()}
}

// Context is the request's, with its span in it.
func (r *Request) Context() context.Context { return r.ctx }

// Sampled reports whether the request's spans will be exported.
func (r *Request) Sampled() bool { return r.span.IsRecording() }

func (r *Request) logLevel(o *Outcome) zapcore.Level {
	switch {
	case o.Code == fault.Internal:
		return zapcore.ErrorLevel
	case r.routine:
		return zapcore.DebugLevel
	default:
		return zapcore.InfoLevel
	}
}

// mostLogFields is room for every field that a request's line can have.
const mostLogFields = 15

func (o *Outcome) appendLogFields(fields []zap.Field, took time.Duration) []zap.Field {
	fields = append(fields,
		zap.Int64("duration_us", took.Microseconds()),
		zap.Int("request_bytes", o.RequestBytes),
		zap.Int("reply_bytes", o.ReplyBytes))
	fields = appendIfAny(fields, "code", string(o.Code))
	fields = appendIfAny(fields, "limit", o.Limit)
	if o.Items > 0 {
		fields = append(fields, zap.Int("items", o.Items), zap.Int("failed_items", o.FailedItems))
	}
	if o.Trace == nil {
		return fields
	}
	return append(fields, zap.Int("steps", len(o.Trace.Entries)), zap.Int("warnings", len(o.Trace.Diagnostics.Warnings())))
}

func appendIfAny(fields []zap.Field, key, value string) []zap.Field {
	if value == "" {
		return fields
	}
	return append(fields, zap.String(key, value))
}

// describeRun puts the outcome in a sampled request's span, and gives each step a span below it.
func (t *Telemetry) describeRun(r *Request, o *Outcome) {
	setIfAny(r.span, "patchbay.code", string(o.Code))
	if o.Items > 0 {
		r.span.SetAttributes(attribute.Int("patchbay.items", o.Items), attribute.Int("patchbay.failed_items", o.FailedItems))
	}
	if o.Trace == nil {
		return
	}
	entries := o.Trace.Entries
	r.span.SetAttributes(
		attribute.Int("patchbay.steps", len(entries)),
		attribute.Int("patchbay.step_spans_dropped", max(len(entries)-t.maxStepSpans, 0)))
	for i := range min(len(entries), t.maxStepSpans) {
		if i == t.maxStepSpans-1 {
			i = len(entries) - 1 // the last step is the one that stopped the run, if any did
		}
		t.stepSpan(r.ctx, i, &entries[i])
	}
}

func (t *Telemetry) stepSpan(ctx context.Context, position int, e *trace.Entry) {
	_, span := t.tracer.Start(ctx, e.Step.Type, oteltrace.WithTimestamp(e.Start), oteltrace.WithAttributes(
		attribute.Int("patchbay.step.index", position), attribute.String("patchbay.step.pointer", e.Step.Pointer),
		attribute.String("patchbay.step.status", string(e.Status))))
	setIfAny(span, "patchbay.step.code", e.Code)
	setIfAny(span, "patchbay.step.name", e.Step.Name)
	if e.Status == trace.Failed {
		span.SetStatus(codes.Error, e.Code)
	}
	span.End(oteltrace.WithTimestamp(e.Start.Add(e.Duration)))
}

func setIfAny(span oteltrace.Span, key, value string) {
	const longest = 128
	if value != "" {
		span.SetAttributes(attribute.String(key, fmt.Sprintf("%.*s", longest, value)))
	}
}
