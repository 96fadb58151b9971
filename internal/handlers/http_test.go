package handlers_test

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

const copyA = `{"source": {"a": 1}, "spec": [{"fromFieldPath": "a"}]}`

func TestUntouchedPartsKeepTheirOrderAndSpelling(t *testing.T) {
	reply := newServer(t).Post("/v1/patch?trace=none", `{"source": {"a": 1E3}, "spec": [{"fromFieldPath": "a", "toFieldPath": "m.a"}],
		"target": {"z": 1.50, "m": {"y": [ 1e2, "a b<" ], "b": -0.0}}}`)
	if want := `{"target":{"z":1.50,"m":{"y":[1e2,"a b<"],"b":-0.0,"a":1E3}}}` + "\n"; reply.Body.String() != want {
		t.Errorf("got  %swant %s", reply.Body, want)
	}
}

func TestAcceptChoosesTheFormat(t *testing.T) {
	server := newServer(t)
	const asJSON, asYAML = `{"target":{"a":1}}` + "\n", "target:\n  a: 1\n"
	for accept, want := range map[string]string{
		"":                                   asJSON,
		"*/*":                                asJSON,
		"text/html":                          asJSON,
		"application/yaml":                   asYAML,
		"Application/YAML; charset=utf-8":    asYAML,
		"text/x-yaml":                        asYAML,
		"application/json, application/yaml": asJSON,
		"application/yaml, application/json": asYAML,
		"*/*, application/yaml":              asYAML,
		"application/json;q=0.5,\tapplication/yaml":        asYAML,
		"application/json;Q=0.5;a=b, application/yaml":     asYAML,
		"application/yaml;q=0":                             asJSON,
		"application/json;q=0":                             asJSON,
		"application/json;q=0, */*":                        asYAML,
		"application/yaml;q=0.5, */*":                      asJSON,
		"application/json;q=0.1, application/*;q=0.2, */*": asYAML,
		"application/problem+json, application/yaml":       asYAML,
	} {
		reply := server.Post("/v1/patch?trace=none", copyA, "Accept", accept)
		if reply.Body.String() != want || reply.Header().Get("Vary") != "Accept" {
			t.Errorf("Accept %q: got %q with Vary %q, want %q", accept, reply.Body, reply.Header().Get("Vary"), want)
		}
	}
	if got := server.Post("/v1/patch?trace=none", copyA, "Accept", "text/html", "Accept", "application/yaml").Body.String(); got != asYAML {
		t.Errorf("two Accept headers: got %q", got)
	}
}

func TestUntidyContentTypesAreRead(t *testing.T) {
	server := newServer(t)
	for _, contentType := range []string{
		"Application/JSON ; charset=utf-8", "application/json;", "application/json; charset", "application/merge-patch+json",
		"application/json; charset=utf-8; charset=UTF-8", "application/json, application/json",
	} {
		assertOK(t, server.Post("/v1/patch", copyA, "Content-Type", contentType))
	}
}

func TestTimingsAreAddedOnRequest(t *testing.T) {
	reply := parseReply(t, "/v1/patch", newServer(t).Post("/v1/patch?timings=true", copyA))
	if !casetest.LookUp(t, reply, "/trace/0/durationNanos").Exists() {
		t.Errorf("no duration in %s", reply)
	}
}

func fromPowerShell(text string) string {
	saved := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(text, "\n", "\r\n"))) {
		saved = append(saved, byte(unit), byte(unit>>8))
	}
	return string(saved)
}

func TestMultipart(t *testing.T) {
	const spec = "- fromFieldPath: a\n"
	for name, c := range map[string]struct {
		parts         []string
		pointer, want string
	}{
		"files as saved":      {[]string{"source", fromPowerShell("a: é\n"), "spec", "\ufeff" + spec}, "/target", "{a: é}"},
		"a schema of its own": {[]string{"source", "a: 1", "spec", spec, "schemas.target", "required: [b]"}, "/code", "schema_violation"},
		"bad syntax":          {[]string{"source", "a: 1\n b: 2", "spec", spec}, "/errors/0/pointer", "/source"},
		"two documents":       {[]string{"source", "a: 1\n---\na: 2", "spec", spec}, "/errors/0/line", "3"},
		"a part twice":        {[]string{"spec", "[]", "spec", "[]"}, "/errors/0/pointer", "/spec"},
		"an unknown part":     {[]string{"spec", "[]", "sorce", "{}"}, "/errors/0/pointer", "/sorce"},
		"an empty part":       {[]string{"spec", "[]", "target", "", "spec", ""}, "/target", "{}"},
		"only an empty spec":  {[]string{"spec", ""}, "/errors/0/pointer", "/spec"},
	} {
		t.Run(name, func(t *testing.T) {
			var body bytes.Buffer
			form := multipart.NewWriter(&body)
			for i := 0; i < len(c.parts); i += 2 {
				_ = form.WriteField(c.parts[i], c.parts[i+1])
			}
			_ = form.Close()
			reply := newServer(t).Post("/v1/patch", body.String(), "Content-Type", form.FormDataContentType())
			documenttest.AssertEqual(t, casetest.LookUp(t, parseReply(t, "/v1/patch", reply), c.pointer), c.want)
		})
	}
}

func TestAnEmptyFileSwitchesNoCheckOff(t *testing.T) {
	server := newServer(t)
	for path, fields := range map[string][]string{
		"/v1/patch":   {"allowWrites", "denyWrites", "redact", "schemas.target"},
		"/v1/compare": {"schema"},
		"/v1/render":  {"definition", "definitions", "crds"},
		"/v1/lint":    {"definition", "crds"},
	} {
		for _, field := range fields {
			form := "--b\r\nContent-Disposition: form-data; name=" + field + "; filename=empty.yaml\r\n\r\n\r\n--b--\r\n"
			reply := server.Post(path, form, "Content-Type", "multipart/form-data; boundary=b")
			assertProblem(t, reply, 400, "invalid_request", field+": it is empty")
		}
	}
}

func TestBrokenTransports(t *testing.T) {
	server := newServer(t)
	cutShort := "--b\r\nContent-Disposition: form-data; name=spec\r\n\r\n[]"
	assertProblem(t, server.Post("/v1/patch", cutShort, "Content-Type", "multipart/form-data; boundary=b"), 400, "malformed_body", "cut short")
	assertProblem(t, server.Post("/v1/patch", copyA, "Content-Type", "multipart/form-data"), 400, "malformed_body", "boundary")
	assertProblem(t, server.Post("/v1/patch", copyA, "Content-Encoding", "br"), 415, "unsupported_media_type", "br")
}

func gzipped(text string) string {
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.String()
}

func TestGzipBodies(t *testing.T) {
	const bodyLimit = 100_000
	server := newServer(t, func(s *setup) { s.Service.Limits.BodyBytes = bodyLimit })
	post := func(path, body string) *httptest.ResponseRecorder {
		return server.Post(path, body, "Content-Encoding", "GZip")
	}
	full := copyA + strings.Repeat(" ", bodyLimit-len(copyA))
	for path, body := range map[string]string{"/v1/patch": full, "/v1/lint": "spec: []", "/v1/render": "{}", "/v1/krm": "items: []"} {
		if got, want := post(path, gzipped(body)).Body.String(), server.Post(path, body).Body.String(); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
		assertProblem(t, post(path, gzipped(full+" ")), 413, "too_large", "--max-body-bytes")
	}
	packed := gzipped(copyA)
	assertOK(t, post("/v1/patch", gzipped(copyA[:9])+gzipped(copyA[9:])))
	for _, damaged := range []string{"", copyA, packed[:len(packed)-1], packed[:len(packed)-5] + "wrong", packed + "more"} {
		assertProblem(t, post("/v1/patch", damaged), 400, "malformed_body", "gzip")
	}
	endless := io.MultiReader(strings.NewReader(strings.Repeat(gzipped(""), bodyLimit/10)))
	assertProblem(t, server.Send(http.MethodPost, "/v1/patch", endless, "Content-Encoding", "gzip"), 413, "too_large")
}

func TestPages(t *testing.T) {
	server := newServer(t)
	for path, want := range map[string]string{
		"/healthz": "ok", "/readyz": "ok", "/metrics": "go_goroutines", "/openapi.yaml": "openapi: 3.0.3",
		"/openapi.json": `"openapi":"3.0.3"`, "/docs": "/openapi.json", "/docs/": "/openapi.json",
	} {
		reply := server.Get(path)
		assertOK(t, reply)
		assertHolds(t, reply.Body.String(), want)
	}
	assertProblem(t, server.Get("/v2/patch"), 404, "not_found")
	wrongMethod := server.Get("/v1/patch")
	assertProblem(t, wrongMethod, 405, "method_not_allowed")
	if allow := wrongMethod.Header().Get("Allow"); allow != "POST" {
		t.Errorf("Allow is %q", allow)
	}
}

func TestDrainingFailsReadinessAndGoesOnServing(t *testing.T) {
	server := newServer(t)
	server.Drain()
	assertProblem(t, server.Get("/readyz"), 503, "overloaded")
	assertOK(t, server.Get("/healthz"))
	assertOK(t, server.Post("/v1/patch", copyA))
}

func tokens(t *testing.T, file string) func() handlers.Tokens {
	t.Helper()
	parsed, err := handlers.ParseTokens([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return func() handlers.Tokens { return parsed }
}

func TestTokensGuardOnlyTheAPI(t *testing.T) {
	server := newServer(t, func(s *setup) {
		s.Handlers.Access.Tokens = tokens(t, "one\ntwo  # portal\nt#3 4\n")
	})
	for _, route := range []string{"/v1/patch", "/v1/render", "/v1/lint", "/v1/krm"} {
		for _, refused := range []string{"", "Bearer", "Bearer three", "Bearer on", "Basic one", "one", "Bearer portal", "Bearer t"} {
			assertProblem(t, server.Post(route, copyA, "Authorization", refused), 401, "unauthorized")
		}
	}
	assertOK(t, server.Post("/v1/patch", copyA, "Authorization", "Bearer one"))
	assertOK(t, server.Post("/v1/patch", copyA, "Authorization", "bearer two"))
	assertOK(t, server.Post("/v1/patch", copyA, "Authorization", "Bearer t#3 4"))
	assertOK(t, server.Get("/healthz"))
	assertOK(t, server.Get("/docs"))
}

func TestClientCertificatesGuardOnlyTheAPI(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Handlers.Access.ClientCertificate = true })
	assertProblem(t, server.Post("https://patchbay.test/v1/patch", copyA), 401, "unauthorized", "certificate")
	assertOK(t, server.Get("https://patchbay.test/readyz"))
	request, reply := httptest.NewRequest(http.MethodPost, "/v1/patch", strings.NewReader(copyA)), httptest.NewRecorder()
	request.TLS = &tls.ConnectionState{VerifiedChains: [][]*x509.Certificate{{{}}}}
	server.ServeHTTP(reply, request)
	assertOK(t, reply)
}

func TestCORSIsOnlyForNamedOrigins(t *testing.T) {
	const portal = "https://portal.example.org"
	allowed := func(server handlerstest.Server, origin string) string {
		return server.Send(http.MethodOptions, "/v1/patch", nil, "Origin", origin, "Access-Control-Request-Method", "POST",
			"Access-Control-Request-Headers", "authorization,baggage,content-encoding,content-type").Header().Get("Access-Control-Allow-Origin")
	}
	open := newServer(t, func(s *setup) {
		s.Handlers.Access = handlers.Access{CORSOrigins: []string{portal}, Tokens: tokens(t, "one")}
	})
	if got := [3]string{allowed(open, portal), allowed(open, "https://other.example.org"), allowed(newServer(t), portal)}; got != [3]string{portal} {
		t.Errorf("allowed origins: %q", got)
	}
	assertProblem(t, open.Post("/v1/patch", copyA, "Origin", portal), 401, "unauthorized")
}
