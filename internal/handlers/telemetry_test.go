package handlers_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/attribute"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestARequestGetsOneLogLineAndASpanForEachStep(t *testing.T) {
	const traceID, callerSpan = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	server, log, exporter := newWatchedServer(t)
	reply := server.Post("/v1/patch", `{source: {a: 1}, spec: [{fromFieldPath: a}, {type: MergePatch, patch: {}}]}`,
		"Traceparent", "00-"+traceID+"-"+callerSpan+"-01", "X-Request-Id", "order-7")
	if reply.Header().Get("X-Trace-Id") != traceID || reply.Header().Get("X-Request-Id") != "order-7" {
		t.Errorf("headers: %v", reply.Header())
	}
	documenttest.AssertEqual(t, documenttest.Parse(t, log()).Without("time", "duration_us", "request_bytes", "reply_bytes"),
		`{level: info, msg: request, request_id: order-7, trace_id: `+traceID+`, method: POST, route: /v1/patch, status: 200, steps: 2, warnings: 0}`)
	spans := exporter.GetSpans()
	if len(spans) != 3 || spans[2].Name != "POST /v1/patch" || spans[2].Parent.SpanID().String() != callerSpan {
		t.Fatalf("spans: %+v", spans)
	}
	for i, name := range []string{"FromCompositeFieldPath", "MergePatch"} {
		if spans[i].Name != name || !spans[i].Parent.Equal(spans[2].SpanContext) || spans[i].StartTime.Before(spans[2].StartTime) {
			t.Errorf("step span %d: %+v", i, spans[i])
		}
	}
}

func TestTheLogLineAndTheSpanOfABatchCountItsItems(t *testing.T) {
	server, log, exporter := newWatchedServer(t)
	server.Post("/v1/patch/batch", `{spec: [{fromFieldPath: a}], items: [{source: {a: 1}}, {sorce: {}}, {source: {a: 2}}]}`)
	assertHolds(t, log(), `"items":3,"failed_items":1`)
	attributes := exporter.GetSpans()[0].Attributes
	for _, want := range []attribute.KeyValue{attribute.Int("patchbay.items", 3), attribute.Int("patchbay.failed_items", 1)} {
		if !slices.Contains(attributes, want) {
			t.Errorf("the span lacks %v: %v", want, attributes)
		}
	}
}

func TestStepSpansAreCappedAndKeepTheStepThatStoppedTheRun(t *testing.T) {
	server, _, exporter := newWatchedServer(t)
	server.Post("/v1/patch", `{source: {a: 1}, spec: [`+strings.Repeat("{fromFieldPath: a},", 30)+`{type: JSONPatch, patch: [{op: remove, path: /b}]}]}`)
	if spans := exporter.GetSpans(); len(spans) != 8+1 || spans[7].Name != "JSONPatch" || spans[7].Status.Description != "step_failed" {
		t.Errorf("spans: %+v", spans)
	}
}

func TestOnlyRealRequestsGetSpansAndTheyNameTheURL(t *testing.T) {
	server, _, exporter := newWatchedServer(t)
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "https://patchbay.test/playground/main.js?a=b", "/playground/none"} {
		server.Send(http.MethodGet, path, nil, "Traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
	}
	var urls []string
	for _, span := range exporter.GetSpans() {
		attributes := attribute.NewSet(span.Attributes...)
		scheme, _ := attributes.Value("url.scheme")
		path, _ := attributes.Value("url.path")
		urls = append(urls, scheme.AsString()+" "+path.AsString())
	}
	if want := []string{"https /playground/main.js", "http /REDACTED"}; !slices.Equal(urls, want) {
		t.Errorf("got %q, want %q", urls, want)
	}
}

func TestAnOddRequestIDIsReplaced(t *testing.T) {
	if id := newServer(t).Post("/v1/patch", copyA, "X-Request-Id", `a"<b>c`).Header().Get("X-Request-Id"); len(id) != 16 {
		t.Errorf("got %q", id)
	}
}

func TestMetricsCountWithBoundedLabels(t *testing.T) {
	server := newServer(t)
	server.Post("/v1/patch", copyA)
	server.Post("/v1/patch", copyA)
	server.Post("/v1/patch", `{source: {v: 1}, spec: [{fromFieldPath: v, toFieldPath: "l[5000]"}]}`)
	server.Post("/v1/krm", `{items: [{kind: A}, {kind: B}], functionConfig: {apiVersion: fn.patchbay.dev/v1, kind: Patch, spec: [{type: MergePatch, patch: {a: 1}}]}}`)
	server.Send("BREW", "/coffee/7", nil)
	assertHolds(t, server.Get("/metrics").Body.String(),
		`http_server_request_duration_seconds_count{code="",http_request_method="POST",http_response_status_code="200",http_route="/v1/patch"} 2`,
		`http_request_method="_OTHER",http_response_status_code="404",http_route="unmatched"} 1`,
		`patchbay_steps_total{status="applied",type="FromCompositeFieldPath"} 2`,
		`patchbay_steps_total{status="failed",type="FromCompositeFieldPath"} 1`,
		`patchbay_steps_total{status="applied",type="MergePatch"} 2`,
		`patchbay_cache_hits_total{cache="spec"} 1`, `patchbay_cache_misses_total{cache="spec"} 3`,
		`patchbay_refusals_total{limit="max-array-index"} 1`)
}

type panickingBody struct{}

func (panickingBody) Read([]byte) (int, error) { panic(secret) }

func TestAPanicCostsOneRequest(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Handlers.Capacity.Requests = 1 })
	assertProblem(t, server.Send(http.MethodPost, "/v1/patch", panickingBody{}), 500, "internal")
	assertOK(t, server.Post("/v1/patch", copyA))
}

const secret = "hunter2hunter2"

// requestsWithSecrets hold the secret in a document, where it makes each kind of step succeed, warn or fail.
func requestsWithSecrets() map[string][]string {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ws.example.org}, spec: {group: example.org,
		names: {kind: W, plural: ws}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object,
		properties: {a: {type: string, enum: [x], pattern: "^x$", x-kubernetes-validations: [{rule: "self == 'x'", messageExpression: self}]}}}}}]}}`
	const composition = `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {compositeTypeRef: {apiVersion: a/v1, kind: X},
		resources: [{base: {apiVersion: v1, kind: W}, patches: [{fromFieldPath: spec.v, transforms: [%s]}]}]}}`
	const composite = `{apiVersion: a/v1, kind: X, metadata: {name: x}, spec: {v: ` + secret + `}}`
	return map[string][]string{
		"/v1/patch": {
			transformed(secret),
			transformed(secret, `{type: map, map: {a: b}}`),
			transformed(secret, `{type: convert, convert: {toType: int}}`),
			transformed(secret, `{type: convert, convert: {toType: object, format: json}}`),
			transformed(secret, `{type: convert, convert: {toType: float64, format: quantity}}`),
			transformed(secret, `{type: string, string: {type: Regexp, regexp: {match: x}}}`),
			transformed(secret, `{type: string, string: {fmt: "%d"}}`),
			transformed(secret, cel("{'a': 1}[value]")),
			transformed(secret, cel("timestamp(value)")),
			`{source: {region: ` + secret + `}, spec: [{fromFieldPath: regoin, policy: {fromFieldPath: Required}}]}`,
			`{target: {a: ` + secret + `}, spec: [{type: JSONPatch, patch: [{op: test, path: /a, value: b}]}]}`,
			`{source: [{op: ` + secret + `}], spec: [{type: JSONPatch}]}`,
			`{source: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: ` + secret + `}}, spec: [{type: ServerSideApply}]}`,
			`{source: {spec: {$patch: ` + secret + `}}, target: {apiVersion: apps/v1, kind: Deployment, spec: {}}, spec: [{type: StrategicMergePatch}]}`,
			`{target: {a: ` + secret + `}, spec: [], schemas: {target: {properties: {a: {enum: [x], pattern: "^x$", format: date}}}}}`,
			`{target: {apiVersion: example.org/v1, kind: W, metadata: {name: w}, a: ` + secret + `}, spec: [], schemas: {target: ` + crd + `}}`,
			`{environment: ` + secret + `, spec: []}`,
			`{"target": {"a": ` + secret + `}, "spec": []`,
			"target: *" + secret,
		},
		"/v1/render": {
			`{composite: ` + composite + `, composition: ` + fmt.Sprintf(composition, "") + `}`,
			`{composite: ` + composite + `, composition: ` + fmt.Sprintf(composition, "{type: map, map: {a: b}}") + `}`,
		},
	}
}

func TestNoDocumentValueReachesTelemetry(t *testing.T) {
	server, log, spans := newWatchedServer(t)
	requests, sent := requestsWithSecrets(), 0
	requests["/v1/krm"] = []string{`{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [{apiVersion: v1, kind: Secret, metadata: {name: ` +
		secret + `}}], functionConfig: {apiVersion: v1, kind: ConfigMap, data: {by-value: ` + secret + `, put-value: x}}}`}
	for path, bodies := range requests {
		for _, body := range bodies {
			parseReply(t, path, server.Post(path, body))
			sent++
		}
	}
	server.Get("/" + secret + "?" + secret)
	server.Send(http.MethodPost, "/v1/patch", panickingBody{})
	for name, text := range map[string]string{"log": log(), "spans": fmt.Sprintf("%+v", spans.GetSpans()), "metrics": server.Get("/metrics").Body.String()} {
		if strings.Contains(text, secret) || !strings.Contains(text, "step_failed") {
			t.Errorf("the %s holds the secret, or says nothing of the failures:\n%s", name, text)
		}
	}
	if lines := strings.Count(log(), `"msg":"request"`); lines != sent+2 {
		t.Errorf("%d requests gave %d lines", sent+2, lines)
	}
}

func TestASummaryHoldsNoDocumentValue(t *testing.T) {
	server := newServer(t)
	for path, bodies := range requestsWithSecrets() {
		for _, body := range bodies {
			reply := parseReply(t, path, server.Post(path+"?trace=summary", body))
			if explanation := reply.Without("target", "composite", "resources").String(); strings.Contains(explanation, secret) {
				t.Errorf("the secret is in %s", explanation)
			}
		}
	}
}
