//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const (
	sampledTrace   = "0af7651916cd43dd8448eb211c80319c"
	unsampledTrace = "4bf92f3577b34da6a3ce929d0e0e4736"
	callerSpan     = "b7ad6b7169203331"
)

type receivedSpan struct {
	Service, Name, Trace, ID, Parent string
}

// startReceiver runs the OpenTelemetry Collector's OTLP receiver, and returns its addresses by protocol.
func startReceiver(t *testing.T) (endpoints map[string]string, spans <-chan receivedSpan) {
	t.Helper()
	ports := reserveLoopbackPorts(t, 2)
	receiver := exec.CommandContext(t.Context(), buildProgram(t, "e2e/otlpreceiver"), "127.0.0.1:"+ports[0], "127.0.0.1:"+ports[1])
	stdout, err := receiver.StdoutPipe()
	if err == nil {
		err = receiver.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = receiver.Wait() })
	lines, received := bufio.NewScanner(stdout), make(chan receivedSpan, 100)
	if !lines.Scan() {
		t.Fatal("the receiver did not start")
	}
	go func() {
		for lines.Scan() {
			var span receivedSpan
			_ = json.Unmarshal(lines.Bytes(), &span) // an empty span fails the test
			received <- span
		}
	}()
	return map[string]string{"grpc": "http://127.0.0.1:" + ports[0], "http/protobuf": "http://127.0.0.1:" + ports[1]}, received
}

func postTraced(t *testing.T, s *server, traceparent string) {
	t.Helper()
	const body = `{source: {a: 1}, spec: [{fromFieldPath: a}, {type: MergePatch, patch: {b: 2}}]}`
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/v1/patch", strings.NewReader(body))
	request.Header.Set("Traceparent", traceparent)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Fatal(response.Status)
	}
}

func TestSpansReachAnOTLPReceiver(t *testing.T) {
	endpoints, spans := startReceiver(t)
	program := buildProgram(t, "cmd/server")
	for protocol, endpoint := range endpoints {
		t.Run(protocol, func(t *testing.T) {
			// With an hour between batches, only the flush on SIGTERM can deliver the spans.
			s := startServerProgram(t, program, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + endpoint, "OTEL_EXPORTER_OTLP_PROTOCOL=" + protocol,
				"OTEL_METRICS_EXPORTER=none", "OTEL_BSP_SCHEDULE_DELAY=3600000", "OTEL_TRACES_SAMPLER=parentbased_always_off"})
			postTraced(t, s, "")
			postTraced(t, s, "00-"+unsampledTrace+"-"+callerSpan+"-00")
			postTraced(t, s, "00-"+sampledTrace+"-"+callerSpan+"-01")
			if log := s.terminate(t); !strings.Contains(log, sampledTrace) {
				t.Errorf("the log lacks the trace id:\n%s", log)
			}
			byName := map[string]receivedSpan{}
			for range 3 {
				select {
				case span := <-spans:
					byName[span.Name] = span
				case <-time.After(30 * time.Second):
					t.Fatalf("only these spans came: %+v", byName)
				}
			}
			request := byName["POST /v1/patch"]
			for name, parent := range map[string]string{request.Name: callerSpan, "FromCompositeFieldPath": request.ID, "MergePatch": request.ID} {
				if span := byName[name]; span.Service != "patchbay" || span.Trace != sampledTrace || span.Parent != parent {
					t.Errorf("%s: got %+v, want a child of %s", name, span, parent)
				}
			}
		})
	}
}

// The collector takes connections and never answers. Far more spans are made than the queue holds, so
// a server that waited for room in it would hang.
func TestADeadCollectorHoldsNothingUp(t *testing.T) {
	collector, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer collector.Close()
	s := startServer(t, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=http://" + collector.Addr().String(),
		"OTEL_EXPORTER_OTLP_TIMEOUT=3600000", "OTEL_BSP_EXPORT_TIMEOUT=3600000", "OTEL_BSP_MAX_QUEUE_SIZE=8"})
	for range 500 {
		postTraced(t, s, "")
	}
	if log := s.terminate(t); !strings.Contains(log, "telemetry was not all sent") {
		t.Errorf("the log does not mention the lost spans:\n%.2000s", log)
	}
}
