package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"google.golang.org/grpc"

	"github.com/patchbay-dev/patchbay/internal/daemon"
	"github.com/patchbay-dev/patchbay/internal/daemon/memory"
	"github.com/patchbay-dev/patchbay/internal/daemon/reload"
	"github.com/patchbay-dev/patchbay/internal/functionserver"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
	"github.com/patchbay-dev/patchbay/internal/version"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

const scrapeTimeout = 30 * time.Second

// serve runs the function until ctx ends, and then lets its calls finish.
func serve(ctx context.Context, s *settings, log io.Writer) error {
	patchbay, err := newService(s)
	if err != nil {
		return err
	}
	level := zapcore.InfoLevel
	if s.Debug {
		level = zapcore.DebugLevel
	}
	t, err := daemon.StartTelemetry(ctx, log, level, s.MaxStepSpans, patchbay.CacheStats)
	if err != nil {
		return err
	}
	defer daemon.Flush(ctx, t)

	watcher := reload.Start(t.Log)
	defer watcher.Stop()
	tlsConfig, err := loadTLS(s, watcher)
	if err != nil {
		return err
	}
	s.Capacity.Gauge = memory.NewGauge(patchbay.CachedBytes)
	server := functionserver.New(functionserver.Config{
		Service:      patchbay,
		Telemetry:    t,
		Capacity:     s.Capacity,
		TLS:          tlsConfig,
		RequestBytes: limit.Bytes(s.RequestMiB) * limit.MiB,
		Templates:    s.Templates,
	})
	stopMetrics := serveMetrics(ctx, s.metricsAddress(), t)
	defer stopMetrics()
	return listen(ctx, s, server, t.Log)
}

func newService(s *settings) (*service.Service, error) {
	folders := s.TemplateDirs
	if s.Templates.Source != "" {
		folders = append(folders, s.Templates.Source)
	}
	templates, err := files.Mount(folders)
	if err != nil {
		return nil, fmt.Errorf("--template-dir or --default-source: %w", err)
	}
	return service.New(service.Config{Limits: s.Limits, CacheBytes: s.CacheBytes, Files: templates}), nil
}

func loadTLS(s *settings, watcher *reload.Watcher) (*tls.Config, error) {
	if s.Insecure {
		return nil, nil
	}
	names := reload.TLSFiles{
		Cert:     filepath.Join(s.CertsDir, "tls.crt"),
		Key:      filepath.Join(s.CertsDir, "tls.key"),
		ClientCA: filepath.Join(s.CertsDir, "ca.crt"),
	}
	base := &tls.Config{MinVersion: tls.VersionTLS12, ClientAuth: tls.RequireAndVerifyClientCert, NextProtos: []string{"h2"}}
	return reload.ServerTLS(watcher, names, base)
}

// serveMetrics only warns if it cannot listen. Failing to start would stall every XR that uses the function.
func serveMetrics(ctx context.Context, address string, t *telemetry.Telemetry) (stop func()) {
	if address == "" {
		return func() {}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		t.Log.Warn("metrics are off", zap.Error(err))
		return func() {}
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", t.MetricsHandler())
	server := &http.Server{Handler: routes, ReadTimeout: scrapeTimeout, WriteTimeout: scrapeTimeout, ErrorLog: zap.NewStdLog(t.Log)}
	t.Log.Info("serving metrics", zap.String("url", "http://"+listener.Addr().String()+"/metrics"))
	go func() { _ = server.Serve(listener) }() // it returns when it is closed
	return func() { _ = server.Close() }
}

func listen(ctx context.Context, s *settings, server *grpc.Server, log *zap.Logger) error {
	listener, err := new(net.ListenConfig).Listen(ctx, s.Network, s.Address)
	if err != nil {
		return err
	}
	log.Info("listening", zap.Stringer("address", listener.Addr()), zap.Bool("tls", !s.Insecure), zap.String("version", version.String()))
	_ = log.Sync() // whoever started the function is waiting for this line

	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		log.Info("stopping")
		cutOff := time.AfterFunc(s.ShutdownTimeout, server.Stop)
		defer cutOff.Stop()
		server.GracefulStop()
		return nil
	}
}
