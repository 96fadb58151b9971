// Package certtest makes certificates for tests.
package certtest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Identity is a certificate for 127.0.0.1 that is its own authority, and serves for a server and for a client.
type Identity struct {
	// Files holds the text of tls.crt, tls.key and ca.crt, and Dir is a folder that has them.
	Files map[string]string
	Dir   string
	// Config does for either end of mutual TLS. It trusts only this certificate.
	Config *tls.Config
}

// New makes an identity with a new key. A client offers its certificate only to a server that trusts one of the same
// name, so give a stranger that name to have its signature checked.
func New(t testing.TB, name string) Identity {
	t.Helper()
	certificatePEM, keyPEM := selfSigned(t, name)
	identity := Identity{
		Files: map[string]string{"tls.crt": string(certificatePEM), "tls.key": string(keyPEM), "ca.crt": string(certificatePEM)},
		Dir:   t.TempDir(),
	}
	for file, content := range identity.Files {
		check(t, os.WriteFile(filepath.Join(identity.Dir, file), []byte(content), 0o600))
	}

	pair, err := tls.X509KeyPair(certificatePEM, keyPEM)
	check(t, err)
	trusted := x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	identity.Config = &tls.Config{
		Certificates: []tls.Certificate{pair},
		RootCAs:      trusted,
		ClientCAs:    trusted,
		ClientAuth:   tls.RequireAndVerifyClientCert,
		MinVersion:   tls.VersionTLS12,
	}
	return identity
}

func selfSigned(t testing.TB, name string) (certificatePEM, keyPEM []byte) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: name},
		NotAfter:              time.Now().Add(time.Hour),
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
