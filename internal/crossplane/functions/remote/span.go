package remote

import (
	"context"
	"fmt"

	"go.opentelemetry.io/otel/attribute"
	otelcodes "go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
)

const scopeName = "github.com/patchbay-dev/patchbay"

// startSpan starts a client span under the request's span, if it has one, and passes the trace on to the function.
func startSpan(ctx context.Context, method string, call exchange) (context.Context, func(codes.Code)) {
	tracer := trace.SpanFromContext(ctx).TracerProvider().Tracer(scopeName)
	ctx, span := tracer.Start(ctx, method, trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(
		attribute.String("rpc.system.name", "grpc"),
		attribute.String("rpc.method", method),
		attribute.String("patchbay.function", fmt.Sprintf("%.128s", call.function)),
		attribute.String("patchbay.step.name", fmt.Sprintf("%.128s", call.step))))

	headers := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, headers)
	return metadata.NewOutgoingContext(ctx, metadata.New(headers)), func(code codes.Code) {
		if code != codes.OK {
			span.SetStatus(otelcodes.Error, code.String())
		}
		span.End()
	}
}
