//go:build e2e

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
)

const (
	reloaded     = `"msg":"reloaded"`
	reloadFailed = `"msg":"reload failed`
)

// mount puts files in a folder as Kubernetes does a Secret's: each is a link through a link, which is swapped.
func mount(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	data := t.TempDir()
	next := filepath.Join(folder, "..next")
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

// newClient connects anew for each request, and resumes its session where it may.
func newClient(own certtest.Identity, trusted ...certtest.Identity) *http.Client {
	roots := x509.NewCertPool()
	for _, authority := range trusted {
		roots.AddCert(authority.Config.Certificates[0].Leaf)
	}
	config := &tls.Config{RootCAs: roots, Certificates: own.Config.Certificates, ClientSessionCache: tls.NewLRUClientSessionCache(1)}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}}
}

func TestCertificatesFollowTheirFiles(t *testing.T) {
	folder := t.TempDir()
	old := certtest.New(t, "old")
	renewed := certtest.New(t, "renewed")
	mount(t, folder, old.Files)
	s := startServer(t, nil, "--tls-cert", folder+"/tls.crt", "--tls-key", folder+"/tls.key", "--tls-client-ca", folder+"/ca.crt")
	oldClient := newClient(old, old, renewed)
	expect := func(forOld, forRenewed int) {
		t.Helper()
		got := [2]int{statusFor(t, oldClient, s, ""), statusFor(t, newClient(renewed, renewed), s, "")}
		if got != [2]int{forOld, forRenewed} {
			t.Errorf("the two clients got %d, want %d and %d", got, forOld, forRenewed)
		}
	}
	expect(200, 0)

	mount(t, folder, map[string]string{"tls.crt": renewed.Files["tls.crt"], "tls.key": old.Files["tls.key"], "ca.crt": renewed.Files["ca.crt"]})
	s.awaitLog(t, reloadFailed, 1)
	expect(200, 0)

	mount(t, folder, renewed.Files)
	s.signal(t, syscall.SIGHUP)
	s.awaitLog(t, reloaded, 1)
	expect(401, 200)
	s.terminate(t)
}
