// Package daemon is what the HTTP server and the Composition function have in common as processes: flags and
// variables, signals, and exit codes.
package daemon

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"go.uber.org/zap/zapcore"

	"github.com/patchbay-dev/patchbay/internal/daemon/memory"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
	"github.com/patchbay-dev/patchbay/internal/version"
)

// Exit codes.
const (
	failed  = 1
	misused = 2
)

const flushTimeout = 5 * time.Second

// Main parses the command line, and then calls serve with a context that ends at SIGINT or SIGTERM.
// If either fails, it prints the error and ends the process.
func Main[Settings any](name string, parse func(args []string) (Settings, error), serve func(context.Context, Settings, io.Writer) error) {
	signal.Ignore(syscall.SIGHUP) // it asks for a reload, and must not end a process that is still starting
	settings, err := parse(os.Args[1:])
	if err != nil {
		exit(name, misused, err)
	}
	ctx, stopListening := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stopListening) // so that a second signal ends the process at once
	memory.Tune()
	if err := serve(ctx, settings, os.Stderr); err != nil {
		exit(name, failed, err)
	}
}

func exit(name string, code int, err error) {
	fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	os.Exit(code)
}

// ParseFlags fills a struct from the flags and their PATCHBAY_ variables, and checks its validate tags.
func ParseFlags[Settings any](name, description string, args []string) (*Settings, error) {
	settings := new(Settings)
	parser, err := kong.New(settings,
		kong.Name(name),
		kong.Description(description),
		kong.DefaultEnvars("PATCHBAY"),
		kong.Vars{"version": version.String()})
	if err != nil {
		return nil, err
	}
	if _, err := parser.Parse(args); err != nil {
		return nil, err
	}
	return settings, bind.CheckFlags(settings)
}

// StartTelemetry sets up the one telemetry of a process. Flush it before the process ends.
func StartTelemetry(ctx context.Context, log io.Writer, level zapcore.Level, maxStepSpans int, cacheStats func() map[string]cache.Stats) (*telemetry.Telemetry, error) {
	config := telemetry.Config{Log: log, LogLevel: level, LogSDKErrors: true, MaxStepSpans: maxStepSpans, CacheStats: cacheStats}
	return telemetry.New(ctx, config)
}

// Flush sends the last spans and log lines. It has a few seconds for that, even if ctx has ended.
func Flush(ctx context.Context, t *telemetry.Telemetry) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	t.Shutdown(ctx)
}
