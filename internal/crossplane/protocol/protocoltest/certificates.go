package protocoltest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Certificates is a folder with a tls.crt for 127.0.0.1, its tls.key, and a ca.crt that trusts only that certificate.
type Certificates struct {
	Dir string
	// Config does for either end of mutual TLS.
	Config *tls.Config
}

// NewCertificates makes a new key, which no other Certificates trusts.
func NewCertificates(t testing.TB) Certificates {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(err)
	certificatePEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})

	dir := t.TempDir()
	for name, content := range map[string][]byte{"tls.crt": certificatePEM, "tls.key": keyPEM, "ca.crt": certificatePEM} {
		check(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	pair, err := tls.X509KeyPair(certificatePEM, keyPEM)
	check(err)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificatePEM)
	return Certificates{Dir: dir, Config: &tls.Config{
		Certificates: []tls.Certificate{pair},
		RootCAs:      trusted,
		ClientCAs:    trusted,
		ClientAuth:   tls.RequireAndVerifyClientCert,
		MinVersion:   tls.VersionTLS12,
	}}
}
