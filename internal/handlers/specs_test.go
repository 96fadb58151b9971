package handlers_test

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

func loadSpecs(t *testing.T, folder string) held.Set {
	t.Helper()
	specs, err := workspace.LoadSpecs(t.Context(), service.New(service.Config{Limits: limit.Defaults()}), folder)
	if err != nil {
		t.Fatal(err)
	}
	return specs
}

func withSpecs(t *testing.T) func(*handlerstest.Setup) {
	specs := loadSpecs(t, "testdata/specs/held")
	return func(s *handlerstest.Setup) { s.Handlers.Specs = func() held.Set { return specs } }
}

func TestHeldSpecs(t *testing.T) { handlerstest.RunCases(t, "testdata/specs/*.yaml", withSpecs(t)) }

func TestTheExampleOfEachExampleSpecRuns(t *testing.T) {
	specs := loadSpecs(t, "../../examples/specs")
	server := handlerstest.NewServer(t, func(s *handlerstest.Setup) { s.Handlers.Specs = func() held.Set { return specs } })
	for name, spec := range specs {
		if reply := server.Post("/v1/specs/"+name+"?strict=true", spec.Example.String()); reply.Code != http.StatusOK {
			t.Errorf("%s: got %d: %s", name, reply.Code, reply.Body)
		}
	}
	if len(specs) != 2 {
		t.Errorf("found %d Specs", len(specs))
	}
}

func TestASpecRunsOnlyForItsCallers(t *testing.T) {
	tokens, _ := handlers.ParseTokens([]byte("a # portal\nb # other\nc\n"))
	server := handlerstest.NewServer(t, withSpecs(t), func(s *handlerstest.Setup) {
		s.Handlers.Access.Tokens = func() handlers.Tokens { return tokens }
	})
	for token, want := range map[string]int{"a": http.StatusOK, "b": http.StatusForbidden, "c": http.StatusForbidden, "d": http.StatusUnauthorized} {
		header := []string{"Authorization", "Bearer " + token}
		for path, body := range map[string]string{"": "{}", "/batch": "{items: []}", "/admit": "{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: u}}"} {
			if got := server.Post("/v1/specs/private"+path, body, header...).Code; got != want {
				t.Errorf("%s on %q: got %d, want %d", token, path, got, want)
			}
		}
		listed := server.Send(http.MethodGet, "/v1/specs", nil, header...).Body.String()
		hinted := server.Post("/v1/specs/privat", "{}", header...).Body.String()
		if mayKnow := want == http.StatusOK; strings.Contains(listed, "private") != mayKnow || strings.Contains(hinted, "private") != mayKnow {
			t.Errorf("%s is told %s and %s", token, listed, hinted)
		}
	}
}

func TestACertificateNamesACaller(t *testing.T) {
	server := handlerstest.NewServer(t, withSpecs(t))
	portal := &x509.Certificate{Subject: pkix.Name{CommonName: "portal"}}
	for want, state := range map[int]*tls.ConnectionState{
		http.StatusOK:        {VerifiedChains: [][]*x509.Certificate{{portal}}},
		http.StatusForbidden: {PeerCertificates: []*x509.Certificate{portal}},
	} {
		request := httptest.NewRequest(http.MethodPost, "/v1/specs/private", strings.NewReader("{}"))
		request.TLS = state
		reply := httptest.NewRecorder()
		if server.ServeHTTP(reply, request); reply.Code != want {
			t.Errorf("got %d, want %d", reply.Code, want)
		}
	}
}

func TestSpecsOnlyTurnsTheOtherOperationsOff(t *testing.T) {
	server := handlerstest.NewServer(t, withSpecs(t), func(s *handlerstest.Setup) { s.Handlers.SpecsOnly = true })
	for path := range handlerstest.Description(t).Paths.Map() {
		if strings.HasPrefix(path, "/v1/") && !strings.HasPrefix(path, "/v1/specs") && server.Post(path, "{}").Code != http.StatusNotFound {
			t.Errorf("%s is served", path)
		}
	}
	if server.Get("/").Code != http.StatusNotFound || server.Post("/playground/outline", "{}").Code != http.StatusNotFound {
		t.Error("the playground is served")
	}
	if server.Post("/v1/specs/copy", "{source: {a: 1}}").Code != http.StatusOK {
		t.Error("a Spec is not served")
	}
}

func TestTelemetryNamesTheSpec(t *testing.T) {
	var log strings.Builder
	server := handlerstest.NewServer(t, withSpecs(t), func(s *handlerstest.Setup) { s.Telemetry.Log = &log })
	revision := documenttest.Parse(t, server.Post("/v1/specs/copy", "{source: {a: 1}}").Body.String()).Get("revision").Str()
	server.Post("/v1/specs/unheard-of", "{}")
	_ = server.Telemetry.Log.Sync()
	metrics := server.Get("/metrics").Body.String()
	if !strings.Contains(log.String(), `"spec":"copy","revision":"`+revision) || !strings.Contains(metrics, `spec="copy"`) {
		t.Errorf("the log is %s", &log)
	}
	if strings.Contains(log.String()+metrics, "unheard-of") {
		t.Error("a caller's own text is in the telemetry")
	}
}

func TestTenThousandRecordsFitABatch(t *testing.T) {
	const record = `{"source":{"id":1,"lines":[{"sku":"a","qty":2},{"sku":"b","qty":1}],"note":"an ordinary record"}}`
	steps := strings.Repeat(`{"type":"Set","toFieldPath":"sum","expression":"source.lines.map(l, l.qty * 2)","when":"source.id > 0"},`, 9)
	body := `{"spec":[` + steps + `{"fromFieldPath":"lines"}],"items":[` + strings.Repeat(record+",", documenttest.ShareOfRuns(10_000)) + `{}]}`
	reply := handlerstest.NewServer(t, func(s *handlerstest.Setup) { s.Service.Limits.Duration = time.Hour }).Post("/v1/patch/batch", body)
	if got := strings.Count(reply.Body.String(), `"sum":[4,2]`); got != documenttest.ShareOfRuns(10_000) {
		t.Errorf("%d records passed: %.300s", got, reply.Body)
	}
}
