package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/handlers"
)

// loadAccess reads the files that say who may call. The TLS configuration is nil if TLS is off.
func loadAccess(s *settings) (access handlers.Access, config *tls.Config, err error) {
	access = handlers.Access{ClientCertificate: s.TLSClientCA != "", CORSOrigins: s.CORSOrigins}
	if s.TokenFile != "" {
		if access.Tokens, err = loadTokens(s.TokenFile); err != nil {
			return access, nil, fmt.Errorf("--token-file: %w", err)
		}
	}
	if s.TLSCert != "" {
		config, err = loadTLS(s)
	}
	return access, config, err
}

func loadTokens(name string) (tokens []handlers.Token, err error) {
	saved, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := document.DecodeText(string(saved))
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(text) {
		if secret := strings.TrimSpace(line); secret != "" && !strings.HasPrefix(secret, "#") {
			tokens = append(tokens, handlers.NewToken(secret))
		}
	}
	if len(tokens) == 0 {
		return nil, fmt.Errorf("%s holds no token", name)
	}
	return tokens, nil
}

func loadTLS(s *settings) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(s.TLSCert, s.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	if s.TLSClientCA == "" {
		return config, nil
	}
	authorities, err := os.ReadFile(s.TLSClientCA)
	if err != nil {
		return nil, fmt.Errorf("--tls-client-ca: %w", err)
	}
	config.ClientAuth, config.ClientCAs = tls.VerifyClientCertIfGiven, x509.NewCertPool()
	if !config.ClientCAs.AppendCertsFromPEM(authorities) {
		return nil, fmt.Errorf("--tls-client-ca: %s holds no PEM certificate", s.TLSClientCA)
	}
	return config, nil
}
