//go:build e2e

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	reloaded     = `"msg":"reloaded"`
	reloadFailed = `"msg":"reload failed`
)

// mount puts files in a folder as Kubernetes does a Secret's: each is a link through a link, which is swapped.
func mount(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	data, next := t.TempDir(), filepath.Join(folder, "..next")
	var err error
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(data, name), []byte(content), 0o600))
		_ = os.Symlink(filepath.Join("..data", name), filepath.Join(folder, name)) // it is there from the second time on
	}
	if err = errors.Join(err, os.Symlink(data, next), os.Rename(next, filepath.Join(folder, "..data"))); err != nil {
		t.Fatal(err)
	}
}

// statusFor is 0 if the request got no reply.
func statusFor(t *testing.T, client *http.Client, s *server, token string) int {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/v1/patch", strings.NewReader("spec: []"))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestTokensFollowTheirFile(t *testing.T) {
	folder := t.TempDir()
	mount(t, folder, map[string]string{"tokens": "first-secret # portal\n"})
	s := startServer(t, nil, "--token-file", filepath.Join(folder, "tokens"))
	expect := func(first, second int) {
		t.Helper()
		got := [2]int{statusFor(t, http.DefaultClient, s, "first-secret"), statusFor(t, http.DefaultClient, s, "second-secret")}
		if got != [2]int{first, second} {
			t.Errorf("the two tokens got %d, want %d and %d", got, first, second)
		}
	}
	expect(200, 401)

	mount(t, folder, map[string]string{"tokens": "second-secret # pipeline\n"})
	s.awaitLog(t, reloaded, 1)
	expect(401, 200)

	s.signal(t, syscall.SIGHUP)
	s.awaitLog(t, reloaded, 2)

	mount(t, folder, map[string]string{"tokens": ""})
	s.awaitLog(t, reloadFailed, 1)
	expect(401, 200)

	log := s.terminate(t)
	if strings.Contains(log, "-secret") || !strings.Contains(log, `"token_name":"portal"`) || !strings.Contains(log, `"token_name":"pipeline"`) {
		t.Errorf("the log holds a token, or lacks a name:\n%s", log)
	}
}

func TestSIGHUPDoesNotStopAServerThatHasNoFiles(t *testing.T) {
	s := startServer(t, nil)
	s.signal(t, syscall.SIGHUP)
	getOK(t, s.URL+"/healthz")
	s.terminate(t)
}

// identity is a certificate that serves as authority, server and client.
type identity struct {
	certificate tls.Certificate
	files       map[string]string
}

func newIdentity(t *testing.T, name string) identity {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: name},
		NotAfter:              time.Now().Add(time.Hour),
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	certificate, err := tls.X509KeyPair(certPEM, keyPEM)
	if err != nil {
		t.Fatal(err)
	}
	return identity{certificate, map[string]string{"tls.crt": string(certPEM), "tls.key": string(keyPEM), "ca.crt": string(certPEM)}}
}

// client connects anew for each request, and resumes its session where it may.
func (i identity) client(trusted ...identity) *http.Client {
	roots := x509.NewCertPool()
	for _, authority := range trusted {
		roots.AddCert(authority.certificate.Leaf)
	}
	config := &tls.Config{RootCAs: roots, Certificates: []tls.Certificate{i.certificate}, ClientSessionCache: tls.NewLRUClientSessionCache(1)}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}}
}

func TestCertificatesFollowTheirFiles(t *testing.T) {
	folder := t.TempDir()
	old, renewed := newIdentity(t, "old"), newIdentity(t, "renewed")
	mount(t, folder, old.files)
	s := startServer(t, nil, "--tls-cert", folder+"/tls.crt", "--tls-key", folder+"/tls.key", "--tls-client-ca", folder+"/ca.crt")
	oldClient := old.client(old, renewed)
	expect := func(forOld, forRenewed int) {
		t.Helper()
		got := [2]int{statusFor(t, oldClient, s, ""), statusFor(t, renewed.client(renewed), s, "")}
		if got != [2]int{forOld, forRenewed} {
			t.Errorf("the two clients got %d, want %d and %d", got, forOld, forRenewed)
		}
	}
	expect(200, 0)

	mount(t, folder, map[string]string{"tls.crt": renewed.files["tls.crt"], "tls.key": old.files["tls.key"], "ca.crt": renewed.files["ca.crt"]})
	s.awaitLog(t, reloadFailed, 1)
	expect(200, 0)

	mount(t, folder, renewed.files)
	s.signal(t, syscall.SIGHUP)
	s.awaitLog(t, reloaded, 1)
	expect(401, 200)
	s.terminate(t)
}
