package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"go.uber.org/zap"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote"
	"github.com/patchbay-dev/patchbay/internal/daemon"
	"github.com/patchbay-dev/patchbay/internal/daemon/memory"
	"github.com/patchbay-dev/patchbay/internal/daemon/reload"
	"github.com/patchbay-dev/patchbay/internal/handlers"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/version"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
	// A slow HTTP/2 client holds a reply back by flow control, and goes on reading its socket. If it stops
	// doing that, not even a stream's reset can be sent, so the connection must go.
	blockedSocketTimeout = 5 * time.Second
)

// serve runs the server until ctx ends, and then drains it.
func serve(ctx context.Context, s *settings, log io.Writer) error {
	functions, err := s.Functions.Connect()
	if err != nil {
		return err
	}
	defer functions.Close()
	patchbay, err := newService(s, functions)
	if err != nil {
		return err
	}
	t, err := daemon.StartTelemetry(ctx, log, s.LogLevel, s.MaxStepSpans, patchbay.CacheStats)
	if err != nil {
		return err
	}
	defer daemon.Flush(ctx, t)
	watcher := reload.Start(t.Log)
	defer watcher.Stop()
	access, err := loadAccess(s, watcher)
	if err != nil {
		return err
	}

	s.Capacity.Gauge = memory.NewGauge(patchbay.CachedBytes)
	specs, err := loadSpecs(ctx, s.SpecDir, patchbay, watcher)
	if err != nil {
		return err
	}
	handler := handlers.New(handlers.Config{
		Service: patchbay, Telemetry: t, Capacity: s.Capacity, Access: access, Specs: specs, SpecsOnly: s.SpecsOnly,
	})
	server := newServer(s, handler, t.Log)
	server.TLSConfig, err = loadTLS(s, watcher)
	if err != nil {
		return err
	}
	stopped := make(chan error, 2)
	if s.PprofAddr != "" {
		profiler := newProfiler(s.PprofAddr)
		if err := start(ctx, profiler, t.Log.Named("pprof"), stopped); err != nil {
			return err
		}
		defer profiler.Close()
	}
	if err := start(ctx, server, t.Log, stopped); err != nil {
		return err
	}
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		drain(ctx, s, handler, server, t.Log)
		return nil
	}
}

func newService(s *settings, functions *remote.Functions) (*service.Service, error) {
	config := service.Config{Limits: s.Limits, CacheBytes: s.CacheBytes, Functions: functions.Named}
	if s.SchemaDir != "" {
		catalog, err := workspace.LoadCatalog(s.SchemaDir, &s.Limits)
		if err != nil {
			return nil, err
		}
		config.Catalog = catalog
	}
	return service.New(config), nil
}

// loadSpecs returns nil if there is no folder.
func loadSpecs(ctx context.Context, folder string, patchbay *service.Service, watcher *reload.Watcher) (func() held.Set, error) {
	if folder == "" {
		return nil, nil
	}
	list := func() ([]string, error) { return workspace.MountedFiles(folder) }
	load := func() (held.Set, error) { return workspace.LoadSpecs(context.WithoutCancel(ctx), patchbay, folder) }
	return reload.WatchFolder(watcher, folder, list, load)
}

func newServer(s *settings, handler http.Handler, log *zap.Logger) *http.Server {
	return &http.Server{
		Addr:              s.Addr,
		Handler:           handler,
		ErrorLog:          zap.NewStdLog(log),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: min(headerTimeout, s.ReadTimeout),
		ReadTimeout:       s.ReadTimeout,
		WriteTimeout:      s.ReadTimeout + s.Limits.Duration + s.WriteTimeout, // its clock starts with the request
		IdleTimeout:       idleTimeout,
		HTTP2:             &http.HTTP2Config{WriteByteTimeout: blockedSocketTimeout},
	}
}

func newProfiler(addr string) *http.Server {
	router := chi.NewRouter()
	router.Mount("/debug", middleware.Profiler())
	return &http.Server{Addr: addr, Handler: router, ReadHeaderTimeout: headerTimeout}
}

func start(ctx context.Context, server *http.Server, log *zap.Logger, stopped chan<- error) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", server.Addr)
	if err != nil {
		return err
	}
	scheme := "http"
	serve := func() error { return server.Serve(handlers.GatherWrites(server, listener)) }
	if server.TLSConfig != nil {
		scheme = "https"
		serve = func() error { return server.ServeTLS(listener, "", "") }
	}
	log.Info("listening", zap.String("url", scheme+"://"+listener.Addr().String()), zap.String("version", version.String()))
	_ = log.Sync() // whoever started the server is waiting for this line
	go func() { stopped <- serve() }()
	return nil
}

func drain(ctx context.Context, s *settings, handler *handlers.Handler, server *http.Server, log *zap.Logger) {
	log.Info("stopping")
	handler.Drain()
	time.Sleep(s.DrainDelay)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.ShutdownTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		log.Warn("requests were cut short", zap.Error(errors.Join(err, server.Close())))
	}
}
