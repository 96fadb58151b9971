package main

import (
	"crypto/tls"
	"fmt"
	"net"

	"github.com/patchbay-dev/patchbay/internal/daemon/reload"
	"github.com/patchbay-dev/patchbay/internal/handlers"
)

func loadAccess(s *settings, watcher *reload.Watcher) (handlers.Access, error) {
	access := handlers.Access{ClientCertificate: s.TLSClientCA != "", CORSOrigins: s.CORSOrigins, Loopback: isLoopback(s.Addr)}
	if s.TokenFile == "" {
		return access, nil
	}
	parse := func(contents [][]byte) (handlers.Tokens, error) { return handlers.ParseTokens(contents[0]) }
	tokens, err := reload.Watch(watcher, parse, s.TokenFile)
	if err != nil {
		return access, fmt.Errorf("--token-file %s: %w", s.TokenFile, err)
	}
	access.Tokens = tokens
	return access, nil
}

func isLoopback(addr string) bool {
	resolved, err := net.ResolveTCPAddr("tcp", addr)
	return err == nil && resolved.IP.IsLoopback()
}

// loadTLS returns nil if TLS is off.
func loadTLS(s *settings, watcher *reload.Watcher) (*tls.Config, error) {
	if s.TLSCert == "" {
		return nil, nil
	}
	flags := "--tls-cert and --tls-key"
	base := &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}}
	if s.TLSClientCA != "" {
		flags += ", with --tls-client-ca"
		base.ClientAuth = tls.VerifyClientCertIfGiven
	}
	config, err := reload.ServerTLS(watcher, reload.TLSFiles{Cert: s.TLSCert, Key: s.TLSKey, ClientCA: s.TLSClientCA}, base)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flags, err)
	}
	return config, nil
}
