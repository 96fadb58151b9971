package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestEachFlagHasAVariableAndTheFlagWins(t *testing.T) {
	t.Setenv("PATCHBAY_MAX_BODY_BYTES", "1MiB")
	t.Setenv("PATCHBAY_CORS_ORIGINS", "https://a.example.org,https://b.example.org")
	t.Setenv("PATCHBAY_MAX_STEPS", "7")
	s, err := parseSettings([]string{"--max-steps=9"})
	if err != nil || s.Limits.BodyBytes != limit.MiB || len(s.CORSOrigins) != 2 || s.Limits.Steps != 9 || s.Addr != "127.0.0.1:8080" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadSettingsStopTheStartAndAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"--addr=8080":              "--addr must be a host and a port",
		"--max-steps=0":            "--max-steps must be more than 0",
		"--max-body-bytes=lots":    "16MiB",
		"--tls-cert=server.pem":    "--tls-key is required with --tls-cert",
		"--tls-client-ca=ca.pem":   "--tls-cert is required with",
		"--tls-cert=a --tls-key=b": "--tls-cert and --tls-key",
		"--token-file=" + writeFile(t, "tokens", "# none yet\n"):               "holds no token",
		"--schema-dir=" + filepath.Dir(writeFile(t, "broken.yaml", "kind: [")): "broken.yaml",
	} {
		s, err := parseSettings(append([]string{"--addr=127.0.0.1:0"}, strings.Fields(flags)...))
		if err == nil {
			stopped, stop := context.WithCancel(t.Context())
			stop()
			err = serve(stopped, s, io.Discard)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}

// running is a server in this process.
type running struct {
	urls []string // the profiler's, if any, and then the server's
	stop context.CancelFunc
	done chan error
}

func run(t *testing.T, listeners int, flags ...string) running {
	t.Helper()
	s, err := parseSettings(append(flags, "--addr=127.0.0.1:0"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	r := running{stop: stop, done: make(chan error, 1)}
	log, logWriter := io.Pipe()
	go func() {
		err := serve(ctx, s, logWriter)
		logWriter.CloseWithError(err)
		r.done <- err
	}()
	for lines := json.NewDecoder(log); len(r.urls) < listeners; {
		var line struct{ URL string }
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		r.urls = append(r.urls, line.URL)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return r
}

// status sends a GET, or a POST if there is a body.
func status(t *testing.T, client *http.Client, url, body, token string) int {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

const emptyPatch = `{"spec": []}`

// startRequest sends all of a request but its body, and waits until the server asks for that.
func startRequest(t *testing.T, url string) (net.Conn, *bufio.Reader) {
	t.Helper()
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { connection.Close() })
	fmt.Fprintf(connection, "POST /v1/patch HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(emptyPatch))
	replies := bufio.NewReader(connection)
	if code := nextStatus(t, replies); code != http.StatusContinue {
		t.Fatalf("got %d", code)
	}
	return connection, replies
}

func nextStatus(t *testing.T, replies *bufio.Reader) int {
	t.Helper()
	response, err := http.ReadResponse(replies, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestStoppingFailsReadinessAndFinishesRequests(t *testing.T) {
	server := run(t, 1, "--drain-delay=2s")
	connection, replies := startRequest(t, server.urls[0])
	server.stop()
	for status(t, http.DefaultClient, server.urls[0]+"/readyz", "", "") != http.StatusServiceUnavailable {
		time.Sleep(time.Millisecond)
	}
	for { // until the listener has closed
		probe, err := new(net.Dialer).DialContext(t.Context(), "tcp", connection.RemoteAddr().String())
		if err != nil {
			break
		}
		probe.Close()
		time.Sleep(20 * time.Millisecond)
	}
	fmt.Fprint(connection, emptyPatch)
	if code, err := nextStatus(t, replies), <-server.done; code != http.StatusOK || err != nil {
		t.Errorf("the request in flight got %d, and the server ended with %v", code, err)
	}
}

func TestASlowClientIsCutOff(t *testing.T) {
	_, replies := startRequest(t, run(t, 1, "--read-timeout=1s").urls[0])
	if code := nextStatus(t, replies); code != http.StatusRequestTimeout {
		t.Errorf("got %d", code)
	}
}

func TestTheProfilerIsOnlyOnItsOwnAddress(t *testing.T) {
	server := run(t, 2, "--pprof-addr=127.0.0.1:0")
	get := func(url string) int { return status(t, http.DefaultClient, url+"/debug/pprof/heap", "", "") }
	if own, main := get(server.urls[0]), get(server.urls[1]); own != http.StatusOK || main != http.StatusNotFound {
		t.Errorf("got %d on its own address and %d on the server's", own, main)
	}
}

func TestTheSchemaFolderAppliesByKind(t *testing.T) {
	crd := writeFile(t, "bucket.yaml", `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org},
		spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true,
		schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}]}}`)
	url := run(t, 1, "--schema-dir="+filepath.Dir(crd)).urls[0] + "/v1/patch"
	for rest, want := range map[string]int{
		"kind: Bucket, size: 1}":                                        http.StatusOK,
		"kind: Bucket, size: large}":                                    http.StatusUnprocessableEntity,
		"kind: Other, size: large}":                                     http.StatusOK,
		"kind: Bucket, size: large}, schemas: {target: {type: object}}": http.StatusOK,
	} {
		if got := status(t, http.DefaultClient, url, "{spec: [], target: {apiVersion: example.org/v1, metadata: {name: b}, "+rest+"}", ""); got != want {
			t.Errorf("%s: got %d, want %d", rest, got, want)
		}
	}
}

func TestTLSWithClientCertificatesAndTokens(t *testing.T) {
	identity := certtest.New(t, "server")
	certFile := filepath.Join(identity.Dir, "tls.crt")
	keyFile := filepath.Join(identity.Dir, "tls.key")
	certificate := identity.Config.Certificates[0]
	url := run(t, 1, "--tls-cert="+certFile, "--tls-key="+keyFile, "--tls-client-ca="+certFile,
		"--token-file="+writeFile(t, "tokens", "\ufefffirst\r\n# comment\r\n\r\nsecond")).urls[0]
	client := func(own ...tls.Certificate) *http.Client {
		config := &tls.Config{RootCAs: identity.Config.RootCAs, Certificates: own}
		return &http.Client{Transport: &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true}}
	}
	got := [...]int{
		status(t, client(certificate), url+"/v1/patch", emptyPatch, "first"),
		status(t, client(certificate), url+"/v1/patch", emptyPatch, "second"),
		status(t, client(certificate), url+"/v1/patch", emptyPatch, "# comment"),
		status(t, client(), url+"/v1/patch", emptyPatch, "first"),
		status(t, client(), url+"/healthz", "", ""),
	}
	if want := [...]int{200, 200, 401, 401, 200}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheManualHasEveryFlagWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../../docs/production.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range kong.Must(new(settings)).Model.Flags {
		row := "| `--" + flag.Name + "` | " + flag.Default
		if flag.Name != "help" && flag.Name != "version" && !strings.Contains(string(manual), row) {
			t.Errorf("docs/production.md has no row that starts %q", row)
		}
	}
}
