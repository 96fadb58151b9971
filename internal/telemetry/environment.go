package telemetry

import (
	"cmp"
	"context"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.opentelemetry.io/contrib/propagators/autoprop"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.uber.org/zap"

	"github.com/patchbay-dev/patchbay/internal/version"
)

// environment reads the OTEL_* variables. As their specification says, it warns of a value that it cannot use,
// and goes on as if that value were not there.
type environment struct{ log *zap.Logger }

func (e environment) ignore(variable, reason string) {
	e.log.Warn("a telemetry setting is ignored", zap.String("variable", variable), zap.String("reason", reason))
}

// list returns the names in a variable that has commas between them.
func list(variable string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(os.Getenv(variable)), ",", " "))
}

// choices returns the names in a variable that are among the known ones.
func (e environment) choices(variable string, known ...string) []string {
	var chosen []string
	for _, name := range list(variable) {
		if slices.Contains(known, name) {
			chosen = append(chosen, name)
		} else {
			e.ignore(variable, strconv.Quote(name)+" is not one of "+strings.Join(known, ", "))
		}
	}
	return chosen
}

type protocol string

const (
	noExport protocol = ""
	overHTTP protocol = "http/protobuf"
	overGRPC protocol = "grpc"
)

// protocolFor says how to export a signal, TRACES or METRICS. Unlike the standard, it exports nothing until
// a variable asks for that, so that a server with no collector stays silent.
func (e environment) protocolFor(signal string) protocol {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return noExport
	}
	known := []string{"otlp", "none"}
	if signal == "METRICS" {
		known = append(known, "prometheus") // which is always served
	}
	exporters := e.choices("OTEL_"+signal+"_EXPORTER", known...)
	endpoint := cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_"+signal+"_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT"))
	exports := slices.Contains(exporters, "otlp") || len(exporters) == 0 && endpoint != ""
	if !exports {
		return noExport
	}
	for _, variable := range []string{"OTEL_EXPORTER_OTLP_" + signal + "_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL"} {
		if chosen := e.choices(variable, string(overHTTP), string(overGRPC)); len(chosen) > 0 {
			return protocol(chosen[0])
		}
	}
	return overHTTP
}

func (e environment) resource(ctx context.Context) *resource.Resource {
	defaults := resource.WithAttributes(attribute.String("service.name", "patchbay"), attribute.String("service.version", version.String()))
	service, err := resource.New(ctx, resource.WithTelemetrySDK(), defaults, resource.WithFromEnv())
	if err != nil { // the resource still has every attribute that could be read
		e.ignore("OTEL_RESOURCE_ATTRIBUTES", err.Error())
	}
	return service
}

func (e environment) propagator() propagation.TextMapPropagator {
	const variable = "OTEL_PROPAGATORS"
	// Of the standard's default, baggage is left out, since nothing here reads it or passes it on.
	standard := propagation.TraceContext{}
	names := list(variable)
	if len(names) == 0 {
		return standard
	}
	chosen, err := autoprop.TextMapPropagator(names...)
	if err != nil {
		e.ignore(variable, err.Error())
	}
	if chosen == nil {
		return standard
	}
	return chosen
}

// batching overrides the variables that the SDK takes unchecked. It would panic on a negative size, and spin on no delay.
func (e environment) batching() []sdktrace.BatchSpanProcessorOption {
	const mostSpans = 1 << 22
	queue := e.positive("OTEL_BSP_MAX_QUEUE_SIZE", sdktrace.DefaultMaxQueueSize, mostSpans)
	batch := e.positive("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", sdktrace.DefaultMaxExportBatchSize, mostSpans)
	delay := e.positive("OTEL_BSP_SCHEDULE_DELAY", sdktrace.DefaultScheduleDelay, math.MaxInt32)
	return []sdktrace.BatchSpanProcessorOption{
		sdktrace.WithMaxQueueSize(queue),
		sdktrace.WithMaxExportBatchSize(min(batch, queue)),
		sdktrace.WithBatchTimeout(time.Duration(delay) * time.Millisecond),
	}
}

func (e environment) positive(variable string, standard, most int) int {
	text := os.Getenv(variable)
	if text == "" {
		return standard
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > most {
		e.ignore(variable, "it is not a number from 1 to "+strconv.Itoa(most))
		return standard
	}
	return number
}
