package telemetry

import (
	"context"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.uber.org/zap"
	"google.golang.org/genproto/googleapis/rpc/code"
	grpccodes "google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// CallOutcome is what telemetry learns of a gRPC call.
type CallOutcome struct {
	Outcome
	// Method is the full name of a method that the server has, as in /package.Service/Method.
	Method string
	Status grpccodes.Code
}

// BeginCall starts the span of an incoming gRPC call, under the caller's if the metadata name one.
func (t *Telemetry) BeginCall(ctx context.Context) Request {
	headers := propagation.MapCarrier{}
	incoming, _ := metadata.FromIncomingContext(ctx)
	for key, values := range incoming {
		headers[key] = strings.Join(values, ",")
	}
	return t.begin(ctx, t.tracer, headers)
}

// EndCall logs and counts a call, and ends its span.
func (t *Telemetry) EndCall(r *Request, o *CallOutcome) {
	took := time.Since(r.start)
	labels := callLabels{method: strings.TrimPrefix(o.Method, "/"), status: code.Code(o.Status).String(), code: o.Code}
	t.metrics.callDuration.Record(r.ctx, took.Seconds(), t.metrics.callLabels.get(labels))
	t.metrics.count(r.ctx, &o.Outcome)
	if line := t.Log.Check(r.logLevel(&o.Outcome), "call"); line != nil {
		fields := append(make([]zap.Field, 0, mostLogFields),
			zap.String("trace_id", r.TraceID),
			zap.String("method", labels.method),
			zap.String("grpc_status", labels.status))
		line.Write(o.appendLogFields(fields, took)...)
	}
	if r.Sampled() {
		r.span.SetName(labels.method)
		r.span.SetAttributes(labels.rpcAttributes()...)
		if o.Code == fault.Internal || o.Code == fault.Overloaded {
			r.span.SetStatus(codes.Error, string(o.Code))
		}
		t.describeRun(r, &o.Outcome)
	}
	r.span.End()
}

type callLabels struct {
	method, status string
	code           fault.Code
}

func (l callLabels) rpcAttributes() []attribute.KeyValue {
	return []attribute.KeyValue{
		attribute.String("rpc.system.name", "grpc"),
		attribute.String("rpc.method", l.method),
		attribute.String("rpc.status_code", l.status),
	}
}

func (l callLabels) attributes() []attribute.KeyValue {
	return append(l.rpcAttributes(), attribute.String("code", string(l.code)))
}
