package remote

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// Crossplane balances in the same way, so that a headless Service spreads the calls over its pods.
const roundRobin = `{"loadBalancingConfig": [{"round_robin": {}}]}`

// Calls fail at once between two tries to connect, and gRPC's default lets that gap grow to two minutes.
var reconnecting = grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 20 * time.Millisecond, Multiplier: 1.5, Jitter: 0.2, MaxDelay: time.Second},
	MinConnectTimeout: 5 * time.Second,
}

func (f Flags) dial(address string) (*client, error) {
	target, local, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	security, err := f.security(local)
	if err != nil {
		return nil, err
	}
	return f.newClient(address, target, security)
}

func (f Flags) newClient(address, target string, security credentials.TransportCredentials) (*client, error) {
	connection, err := grpc.NewClient(target,
		grpc.WithTransportCredentials(security),
		grpc.WithNoProxy(),
		grpc.WithDisableServiceConfig(),
		grpc.WithDefaultServiceConfig(roundRobin),
		grpc.WithConnectParams(reconnecting),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(int(f.ReplyBytes))))
	if err != nil {
		return nil, err
	}
	return &client{address: address, connection: connection, timeout: f.Timeout, replyBytes: f.ReplyBytes}, nil
}

// parseAddress returns gRPC's name for an address, and whether it is on this machine.
func parseAddress(address string) (target string, local bool, err error) {
	if strings.HasPrefix(address, execPrefix) {
		return "", false, errOnlyLocal
	}
	if strings.HasPrefix(address, "unix:") {
		return address, true, nil
	}
	hostAndPort := strings.TrimPrefix(address, "dns:///")
	host, port, _ := net.SplitHostPort(hostAndPort)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || strings.Contains(host, "/") {
		return "", false, fmt.Errorf("%q is not an address such as localhost:9443 or unix:/run/function.sock", address)
	}
	ip, _ := netip.ParseAddr(host)
	local = host == "" || strings.EqualFold(host, "localhost") || ip.IsLoopback()
	return "dns:///" + hostAndPort, local, nil
}

func (f Flags) security(local bool) (credentials.TransportCredentials, error) {
	switch {
	case f.Insecure, local && f.CertsDir == "":
		return insecure.NewCredentials(), nil
	case f.CertsDir == "":
		return nil, errors.New("the address is not on loopback, and requests may hold secrets; add --function-tls-certs-dir DIR, or --function-insecure")
	}
	config, err := loadTLS(f.CertsDir)
	if err != nil {
		return nil, fmt.Errorf("--function-tls-certs-dir: %w", err)
	}
	return credentials.NewTLS(config), nil
}

// loadTLS reads a folder that is laid out as Crossplane's. It may hold only ca.crt, if the function asks for no certificate.
func loadTLS(dir string) (*tls.Config, error) {
	authoritiesFile := filepath.Join(dir, "ca.crt")
	authorities, err := os.ReadFile(authoritiesFile)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: x509.NewCertPool()}
	if !config.RootCAs.AppendCertsFromPEM(authorities) {
		return nil, fmt.Errorf("%s holds no PEM certificate", authoritiesFile)
	}

	certFile := filepath.Join(dir, "tls.crt")
	if _, err := os.Stat(certFile); errors.Is(err, fs.ErrNotExist) {
		return config, nil
	}
	// Each new connection reads the pair again, so that a renewed certificate needs no restart.
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		certificate, err := tls.LoadX509KeyPair(certFile, filepath.Join(dir, "tls.key"))
		return &certificate, err
	}
	_, err = config.GetClientCertificate(nil)
	return config, err
}
