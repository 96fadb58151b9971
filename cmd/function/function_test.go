package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
)

// With this variable set, the test program is the function.
const beTheFunction = "TEST_BE_THE_FUNCTION"

func TestMain(m *testing.M) {
	if os.Getenv(beTheFunction) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

type running struct {
	*exec.Cmd
	log                 *bufio.Scanner
	address, metricsURL string
}

func start(t *testing.T, certsDir string) *running {
	t.Helper()
	r := &running{Cmd: exec.CommandContext(t.Context(), os.Args[0], "--address", "127.0.0.1:0", "--metrics-address", "127.0.0.1:0")}
	r.Env = append(os.Environ(), beTheFunction+"=1", "TLS_SERVER_CERTS_DIR="+certsDir)
	stderr, err := r.StderrPipe()
	if err == nil {
		err = r.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Wait() })
	r.log = bufio.NewScanner(stderr)
	r.metricsURL = r.await(t, "serving metrics")["url"].(string)
	r.address = r.await(t, "listening")["address"].(string)
	return r
}

// await reads the log up to a message, and returns its fields.
func (r *running) await(t *testing.T, message string) map[string]any {
	t.Helper()
	for r.log.Scan() {
		var line map[string]any
		if err := json.Unmarshal(r.log.Bytes(), &line); err != nil {
			t.Fatalf("%s: %v", r.log.Text(), err)
		}
		if line["msg"] == message {
			return line
		}
	}
	t.Fatalf("the log ended before %q", message)
	return nil
}

func (r *running) call(t *testing.T, security credentials.TransportCredentials) error {
	t.Helper()
	connection, err := grpc.NewClient(r.address, grpc.WithTransportCredentials(security))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	response, err := fnv1.NewFunctionRunnerServiceClient(connection).RunFunction(t.Context(), protocoltest.Parse(t, `
observed: {composite: {resource: {apiVersion: example.org/v1, kind: XApp, spec: {size: 3}}}}
input: {kind: Resources, resources: [{name: a, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: spec.size}]}]}`, new(fnv1.RunFunctionRequest)))
	if err == nil {
		protocoltest.AssertEqual(t, response.GetDesired().GetResources()["a"], `{resource: {apiVersion: v1, kind: A, spec: {size: 3}}}`)
	}
	return err
}

func TestOnlyAClientWithATrustedCertificateIsServed(t *testing.T) {
	trusted := certtest.New(t, "function")
	function := start(t, trusted.Dir)
	if err := function.call(t, credentials.NewTLS(trusted.Config)); err != nil {
		t.Fatal(err)
	}

	anonymous := trusted.Config.Clone()
	anonymous.Certificates = nil
	stranger := trusted.Config.Clone()
	stranger.Certificates = certtest.New(t, "function").Config.Certificates
	for name, security := range map[string]credentials.TransportCredentials{
		"no TLS":              insecure.NewCredentials(),
		"no certificate":      credentials.NewTLS(anonymous),
		"another certificate": credentials.NewTLS(stranger),
	} {
		if err := function.call(t, security); status.Code(err) != codes.Unavailable {
			t.Errorf("%s: %v", name, err)
		}
	}

	response, err := http.Get(function.metricsURL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if metrics, _ := io.ReadAll(response.Body); !strings.Contains(string(metrics), "FunctionRunnerService/RunFunction") {
		t.Errorf("the metrics lack the call:\n%s", metrics)
	}
}

func TestSignalsRenewTheCertificatesAndStopTheFunction(t *testing.T) {
	dir := certtest.New(t, "function").Dir
	function := start(t, dir)
	renewed := certtest.New(t, "function")
	for _, name := range []string{"tls.crt", "tls.key", "ca.crt"} {
		if err := os.Rename(filepath.Join(renewed.Dir, name), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if err := function.Process.Signal(syscall.SIGHUP); err != nil {
		t.Skip(err)
	}
	function.await(t, "reloaded")
	if err := function.call(t, credentials.NewTLS(renewed.Config)); err != nil {
		t.Error(err)
	}

	if err := function.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	function.await(t, "stopping")
	if err := function.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTheExitCodeTellsMisuseFromFailure(t *testing.T) {
	for flag, want := range map[string]int{"--no-such-flag": 2, "--tls-certs-dir=" + t.TempDir(): 1} {
		function := exec.CommandContext(t.Context(), os.Args[0], "--address=127.0.0.1:0", flag)
		function.Env = append(os.Environ(), beTheFunction+"=1")
		output, _ := function.CombinedOutput()
		if code := function.ProcessState.ExitCode(); code != want || !strings.HasPrefix(string(output), "patchbay-function: ") {
			t.Errorf("%s: got exit code %d, want %d: %s", flag, code, want, output)
		}
	}
}

func TestSettings(t *testing.T) {
	t.Setenv("TLS_SERVER_CERTS_DIR", "")
	if _, err := parseSettings(nil); err == nil || !strings.Contains(err.Error(), "--insecure") {
		t.Errorf("with neither certificates nor --insecure: %v", err)
	}
	for args, want := range map[string]string{
		"-d":                             ":8080",
		"--metrics-address=":             "",
		"--address=127.0.0.1:1":          "",
		"--network=unix --address=/sock": "",
	} {
		s, err := parseSettings(append(strings.Fields(args), "--insecure"))
		if err != nil || s.metricsAddress() != want {
			t.Errorf("%s: got %v, want metrics at %q", args, err, want)
		}
	}
}
