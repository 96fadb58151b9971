//go:build e2e

package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// apiServer is a kube-apiserver and its etcd on loopback. They live as long as the test that started them.
type apiServer struct {
	url, token, dir string
	client          *http.Client
}

// startAPIServer needs etcd and kube-apiserver on PATH.
func startAPIServer(t *testing.T) *apiServer {
	t.Helper()
	ports := reserveLoopbackPorts(t, 3)
	store, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	s := &apiServer{url: "https://127.0.0.1:" + ports[2], token: rand.Text(), dir: t.TempDir()}
	key := s.writeFile(t, "accounts.key", newSigningKey(t))
	s.launch(t, "etcd", "--data-dir", filepath.Join(s.dir, "etcd"),
		"--listen-client-urls", store, "--advertise-client-urls", store,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	s.launch(t, "kube-apiserver", "--etcd-servers", store, "--cert-dir", s.dir,
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--secure-port", ports[2],
		"--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.0.0.0/24",
		"--token-auth-file", s.writeFile(t, "tokens.csv", []byte(s.token+",admin,1,system:masters\n")),
		"--service-account-issuer", "test", "--service-account-key-file", key, "--service-account-signing-key-file", key)
	s.await(t, "write its certificate", s.trustCertificate)
	s.awaitPath(t, "/readyz")
	s.awaitPath(t, "/api/v1/namespaces/default")
	return s
}

// install creates a CRD and waits until its kind is served.
func (s *apiServer) install(t *testing.T, crd document.Value) {
	t.Helper()
	status, reply := s.send(t, http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", "application/json", crd)
	if status != http.StatusCreated {
		t.Fatalf("the API server refused the CRD: %s", reply)
	}
	spec := crd.Get("spec")
	for _, version := range spec.Get("versions").Items() {
		s.awaitPath(t, fmt.Sprintf("/apis/%s/%s/%s", spec.Get("group").Str(), version.Get("name").Str(), spec.Dig("names", "plural").Str()))
	}
}

// send returns the status and body of the reply. An Absent body sends none.
func (s *apiServer) send(t *testing.T, method, path, mediaType string, body document.Value) (int, document.Value) {
	t.Helper()
	status, reply, err := s.roundTrip(t, method, path, mediaType, body)
	if err != nil {
		t.Fatal(err)
	}
	return status, documenttest.Parse(t, reply)
}

func (s *apiServer) roundTrip(t *testing.T, method, path, mediaType string, body document.Value) (int, string, error) {
	t.Helper()
	var content io.Reader
	if body.Exists() {
		content = strings.NewReader(body.String())
	}
	request, err := http.NewRequestWithContext(t.Context(), method, s.url+path, content)
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", mediaType)
	response, err := s.client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	return response.StatusCode, string(reply), err
}

func (s *apiServer) trustCertificate() bool {
	certificates, _ := os.ReadFile(filepath.Join(s.dir, "apiserver.crt"))
	roots := x509.NewCertPool()
	s.client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}}}
	return roots.AppendCertsFromPEM(certificates)
}

func (s *apiServer) awaitPath(t *testing.T, path string) {
	t.Helper()
	s.await(t, "serve "+path, func() bool {
		status, _, _ := s.roundTrip(t, http.MethodGet, path, "", document.Value{})
		return status == http.StatusOK
	})
}

func (s *apiServer) await(t *testing.T, what string, done func() bool) {
	t.Helper()
	const patience, shownBytes = time.Minute, 4 << 10
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(s.dir, "kube-apiserver.log"))
			t.Fatalf("the API server did not %s within %s; its log ends:\n%s", what, patience, log[max(len(log)-shownBytes, 0):])
		}
	}
}

func (s *apiServer) launch(t *testing.T, program string, args ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(s.dir, program+".log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := exec.CommandContext(t.Context(), program, args...) // killed as the test ends
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
}

func (s *apiServer) writeFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func newSigningKey(t *testing.T) []byte {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
}

// reserveLoopbackPorts returns ports that differ and were free a moment ago.
func reserveLoopbackPorts(t *testing.T, count int) []string {
	t.Helper()
	ports := make([]string, count)
	for i := range ports {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		ports[i] = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}
