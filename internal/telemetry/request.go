package telemetry

import (
	"context"
	"fmt"
	"net/http"
	"sync"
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

// Request is the telemetry of one request under way.
type Request struct {
	TraceID string
	ctx     context.Context
	span    oteltrace.Span
	start   time.Time
}

// Outcome is all that telemetry learns of a request. Method and Route must come from bounded sets.
type Outcome struct {
	RequestID                string
	Method, Route            string
	Status                   int
	Code                     fault.Code
	Limit                    string // the setting that refused the request
	RequestBytes, ReplyBytes int
	Trace                    *trace.Trace // nil if nothing ran
	// Routine requests, such as probes, are logged only at the debug level.
	Routine bool
}

var serverSpan = []oteltrace.SpanStartOption{oteltrace.WithSpanKind(oteltrace.SpanKindServer)}

// Begin starts a request's span, under the caller's traceparent if there is one.
func (t *Telemetry) Begin(ctx context.Context, header http.Header) Request {
	if _, traced := header["Traceparent"]; traced {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(header))
	}
	ctx, span := t.tracer.Start(ctx, "request", serverSpan...)
	return Request{TraceID: span.SpanContext().TraceID().String(), ctx: ctx, span: span, start: time.Now()}
}

// Sampled reports whether the request's spans will be exported.
func (r *Request) Sampled() bool { return r.span.IsRecording() }

// End logs and counts a request, and ends its span.
func (t *Telemetry) End(r *Request, o *Outcome) {
	took := time.Since(r.start)
	t.metrics.record(r.ctx, o, took)
	t.log(r, o, took)
	if r.Sampled() {
		t.describe(r, o)
	}
	r.span.End()
}

var spareFields = sync.Pool{New: func() any { return new([12]zap.Field) }}

func (t *Telemetry) log(r *Request, o *Outcome, took time.Duration) {
	level := zapcore.InfoLevel
	if o.Code == fault.Internal {
		level = zapcore.ErrorLevel
	} else if o.Routine {
		level = zapcore.DebugLevel
	}
	line := t.Log.Check(level, "request")
	if line == nil {
		return
	}
	room := spareFields.Get().(*[12]zap.Field)
	defer spareFields.Put(room)
	fields := room[:0]
	fields = append(fields,
		zap.String("request_id", o.RequestID), zap.String("trace_id", r.TraceID),
		zap.String("method", o.Method), zap.String("route", o.Route), zap.Int("status", o.Status),
		zap.Int64("duration_us", took.Microseconds()), zap.Int("request_bytes", o.RequestBytes), zap.Int("reply_bytes", o.ReplyBytes))
	if o.Code != "" {
		fields = append(fields, zap.String("code", string(o.Code)))
	}
	if o.Limit != "" {
		fields = append(fields, zap.String("limit", o.Limit))
	}
	if o.Trace != nil {
		fields = append(fields, zap.Int("steps", len(o.Trace.Entries)), zap.Int("warnings", len(o.Trace.Diagnostics.Warnings())))
	}
	line.Write(fields...)
}

func (t *Telemetry) describe(r *Request, o *Outcome) {
	r.span.SetName(o.Method + " " + o.Route)
	r.span.SetAttributes(attribute.String("http.request.method", o.Method), attribute.String("http.route", o.Route),
		attribute.Int("http.response.status_code", o.Status), attribute.String("patchbay.request_id", o.RequestID))
	setIfAny(r.span, "patchbay.code", string(o.Code))
	if o.Status >= http.StatusInternalServerError {
		r.span.SetStatus(codes.Error, string(o.Code))
	}
	if o.Trace == nil {
		return
	}
	entries := o.Trace.Entries
	r.span.SetAttributes(attribute.Int("patchbay.steps", len(entries)),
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
