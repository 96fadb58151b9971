//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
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
	Service, Name, Trace, ID, Parent, URL string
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
	lines := bufio.NewScanner(stdout)
	received := make(chan receivedSpan, 100)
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

// postTraced returns the id of the trace that the server put the request in.
func postTraced(t *testing.T, s *server, header, value string) string {
	t.Helper()
	const body = `{source: {a: 1}, spec: [{fromFieldPath: a}, {type: MergePatch, patch: {b: 2}}]}`
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/v1/patch", strings.NewReader(body))
	request.Header.Set(header, value)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatal(response.Status)
	}
	return response.Header.Get("X-Trace-Id")
}

func TestSpansReachAnOTLPReceiver(t *testing.T) {
	endpoints, spans := startReceiver(t)
	program := buildProgram(t, "cmd/server")
	for protocol, endpoint := range endpoints {
		t.Run(protocol, func(t *testing.T) {
			// With an hour between batches, only the flush on SIGTERM can deliver the spans.
			s := startServerProgram(t, program, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + endpoint, "OTEL_EXPORTER_OTLP_PROTOCOL=" + protocol,
				"OTEL_METRICS_EXPORTER=none", "OTEL_BSP_SCHEDULE_DELAY=3600000", "OTEL_TRACES_SAMPLER=parentbased_always_off"})
			postTraced(t, s, "Traceparent", "")
			postTraced(t, s, "Traceparent", "00-"+unsampledTrace+"-"+callerSpan+"-00")
			postTraced(t, s, "Traceparent", "00-"+sampledTrace+"-"+callerSpan+"-01")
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

func getOK(t *testing.T, url string) {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("%s: %s", url, response.Status)
	}
}

func TestProbesAndScrapesMakeNoSpans(t *testing.T) {
	endpoints, spans := startReceiver(t)
	s := startServer(t, []string{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=" + endpoints["http/protobuf"] + "/v1/traces"})
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "/openapi.yaml"} {
		getOK(t, s.URL+path)
	}
	s.terminate(t)
	select {
	case first := <-spans:
		if first.URL != "http /openapi.yaml" {
			t.Errorf("the first span is %+v", first)
		}
	case <-time.After(30 * time.Second):
		t.Fatal("no span came")
	}
}

func TestThePropagatorsAreThoseNamed(t *testing.T) {
	program := buildProgram(t, "cmd/server")
	for names, want := range map[string][2]bool{
		"":                        {true, false},
		"B3":                      {false, true},
		"tracecontext,baggage,b3": {true, true},
		"none":                    {false, false},
		"smoke":                   {true, false},
	} {
		s := startServerProgram(t, program, []string{"OTEL_PROPAGATORS=" + names})
		followed := [2]bool{
			postTraced(t, s, "Traceparent", "00-"+sampledTrace+"-"+callerSpan+"-01") == sampledTrace,
			postTraced(t, s, "B3", sampledTrace+"-"+callerSpan+"-1") == sampledTrace,
		}
		if followed != want {
			t.Errorf("%q: traceparent and b3 were followed: %t, want %t", names, followed, want)
		}
	}
}

func TestNoTelemetryVariableStopsTheServer(t *testing.T) {
	collector := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer collector.Close()
	program := buildProgram(t, "cmd/server")
	for variable, warns := range map[string]bool{
		"METRICS_EXPORTER=otlp,prometheus":                        false,
		"TRACES_EXPORTER=OTLP":                                    false,
		"TRACES_EXPORTER=console":                                 true,
		"RESOURCE_ATTRIBUTES=team=a,":                             true,
		"RESOURCE_ATTRIBUTES=team=%ff,=b,__a=c,---=d,a.b=1,a_b=2": true,
		"SERVICE_NAME=\xff":                                       true,
		"PROPAGATORS=smoke":                                       true,
		"EXPORTER_OTLP_PROTOCOL=http/json":                        true,
		"EXPORTER_OTLP_TRACES_ENDPOINT=::":                        true,
		"EXPORTER_OTLP_HEADERS=key:hunter2":                       true,
		"EXPORTER_OTLP_CERTIFICATE=/no/such/file":                 true,
		"EXPORTER_OTLP_TIMEOUT=soon":                              true,
		"TRACES_SAMPLER=sometimes":                                true,
		"BSP_MAX_QUEUE_SIZE=-1":                                   true,
		"BSP_MAX_QUEUE_SIZE=99999999999999":                       true,
		"BSP_MAX_EXPORT_BATCH_SIZE=-1":                            true,
		"BSP_SCHEDULE_DELAY=0":                                    true,
		"METRIC_EXPORT_INTERVAL=-1":                               true,
	} {
		t.Run(variable, func(t *testing.T) {
			s := startServerProgram(t, program, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + collector.URL, "OTEL_" + variable})
			postTraced(t, s, "Traceparent", "")
			getOK(t, s.URL+"/metrics")
			log := s.terminate(t)
			if strings.Contains(log, `"level":"warn"`) != warns || strings.Contains(log, "hunter2") {
				t.Errorf("a warning is wanted: %t. The log is\n%s", warns, log)
			}
			for line := range strings.Lines(log) {
				if !json.Valid([]byte(line)) {
					t.Errorf("this line is not JSON: %s", line)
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
		postTraced(t, s, "Traceparent", "")
	}
	if log := s.terminate(t); !strings.Contains(log, "telemetry was not all sent") {
		t.Errorf("the log does not mention the lost spans:\n%.2000s", log)
	}
}
