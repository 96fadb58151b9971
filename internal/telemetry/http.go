package telemetry

import (
	"context"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.uber.org/zap"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// HTTPOutcome is what telemetry learns of an HTTP request. Method and Route must come from bounded sets.
type HTTPOutcome struct {
	Outcome
	RequestID      string
	TokenName      string
	Spec, Revision string // of a Spec that the server holds
	Method, Route  string
	Scheme, Path   string
	Status         int
}

// BeginHTTP starts a request's span, under the caller's if the headers name one.
func (t *Telemetry) BeginHTTP(ctx context.Context, header http.Header) Request {
	return t.begin(ctx, t.tracer, propagation.HeaderCarrier(header))
}

// BeginRoutine is BeginHTTP for a probe or a scrape, which gets no span and is logged only at the debug level.
func (t *Telemetry) BeginRoutine(ctx context.Context, header http.Header) Request {
	r := t.begin(ctx, t.unsampled, propagation.HeaderCarrier(header))
	r.routine = true
	return r
}

// EndHTTP logs and counts a request, and ends its span.
func (t *Telemetry) EndHTTP(r *Request, o *HTTPOutcome) {
	took := time.Since(r.start)
	labels := t.metrics.httpLabels.get(httpLabels{o.Method, o.Route, o.Spec, o.Status, o.Code})
	t.metrics.httpDuration.Record(r.ctx, took.Seconds(), labels)
	t.metrics.count(r.ctx, &o.Outcome)
	if line := t.Log.Check(r.logLevel(&o.Outcome), "request"); line != nil {
		fields := append(make([]zap.Field, 0, mostLogFields),
			zap.String("request_id", o.RequestID),
			zap.String("trace_id", r.TraceID),
			zap.String("method", o.Method),
			zap.String("route", o.Route),
			zap.Int("status", o.Status))
		fields = appendIfAny(fields, "token_name", o.TokenName)
		fields = appendIfAny(fields, "spec", o.Spec)
		fields = appendIfAny(fields, "revision", o.Revision)
		line.Write(o.appendLogFields(fields, took)...)
	}
	if r.Sampled() {
		describeHTTP(r, o)
		t.describeRun(r, &o.Outcome)
	}
	r.span.End()
}

func describeHTTP(r *Request, o *HTTPOutcome) {
	r.span.SetName(o.Method + " " + o.Route)
	r.span.SetAttributes(
		attribute.String("http.request.method", o.Method),
		attribute.String("http.route", o.Route),
		attribute.Int("http.response.status_code", o.Status),
		attribute.String("url.scheme", o.Scheme),
		attribute.String("url.path", o.Path),
		attribute.String("patchbay.request_id", o.RequestID))
	setIfAny(r.span, "patchbay.spec", o.Spec)
	if o.Status >= http.StatusInternalServerError {
		r.span.SetStatus(codes.Error, string(o.Code))
	}
}

type httpLabels struct {
	method, route, spec string
	status              int
	code                fault.Code
}

func (l httpLabels) attributes() []attribute.KeyValue {
	attributes := []attribute.KeyValue{
		attribute.String("http.request.method", l.method),
		attribute.String("http.route", l.route),
		attribute.Int("http.response.status_code", l.status),
		attribute.String("code", string(l.code)),
	}
	if l.spec != "" {
		attributes = append(attributes, attribute.String("spec", l.spec))
	}
	return attributes
}
