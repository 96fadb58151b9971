package reload

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
)

// TLSFiles names a server's PEM files.
type TLSFiles struct {
	Cert, Key string
	// ClientCA holds the authorities of client certificates. It may be empty.
	ClientCA string
}

// ServerTLS returns a configuration under which each new connection gets base with the last good files.
// The base sets ClientAuth and NextProtos.
func ServerTLS(w *Watcher, files TLSFiles, base *tls.Config) (*tls.Config, error) {
	names := []string{files.Cert, files.Key}
	if files.ClientCA != "" {
		names = append(names, files.ClientCA)
	}
	current, err := Watch(w, func(contents [][]byte) (*tls.Config, error) { return files.parse(contents, base) }, names...)
	if err != nil {
		return nil, err
	}
	config := base.Clone()
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) { return current(), nil }
	return config, nil
}

func (f TLSFiles) parse(contents [][]byte, base *tls.Config) (*tls.Config, error) {
	certificate, err := tls.X509KeyPair(contents[0], contents[1])
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", f.Cert, f.Key, err)
	}
	config := base.Clone()
	config.Certificates = []tls.Certificate{certificate}
	if f.ClientCA == "" {
		return config, nil
	}
	config.ClientCAs = x509.NewCertPool()
	if !config.ClientCAs.AppendCertsFromPEM(contents[2]) {
		return nil, fmt.Errorf("%s holds no PEM certificate", f.ClientCA)
	}
	return config, nil
}
