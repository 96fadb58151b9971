// Command otlpreceiver runs the OpenTelemetry Collector's OTLP receiver for the end-to-end tests.
// It takes an address for gRPC and one for HTTP, prints "ready", and then prints a line of JSON for each span.
// It is a module of its own so that the Collector stays out of Patchbay's dependencies.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: otlpreceiver GRPC_ADDRESS HTTP_ADDRESS")
	}
	if err := start(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
	fmt.Println("ready")
	select {}
}

func start(ctx context.Context, grpcAddress, httpAddress string) error {
	factory := otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	settings := confmap.NewFromStringMap(map[string]any{"protocols::grpc::endpoint": grpcAddress, "protocols::http::endpoint": httpAddress})
	if err := settings.Unmarshal(config); err != nil {
		return err
	}
	printer, err := consumer.NewTraces(printSpans)
	if err != nil {
		return err
	}
	receiver, err := factory.CreateTraces(ctx, receivertest.NewNopSettings(factory.Type()), config, printer)
	if err != nil {
		return err
	}
	return receiver.Start(ctx, componenttest.NewNopHost())
}

func printSpans(_ context.Context, traces ptrace.Traces) error {
	for _, resource := range traces.ResourceSpans().All() {
		service, _ := resource.Resource().Attributes().Get("service.name")
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				attributes := span.Attributes().AsRaw()
				err := json.NewEncoder(os.Stdout).Encode(map[string]string{
					"service": service.AsString(), "name": span.Name(), "url": fmt.Sprint(attributes["url.scheme"], " ", attributes["url.path"]),
					"trace": span.TraceID().String(), "id": span.SpanID().String(), "parent": span.ParentSpanID().String(),
				})
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}
