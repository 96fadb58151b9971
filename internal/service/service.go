// Package service is the product behind both programs: Patch, Render, KRM and Lint. It checks requests,
// caches what it compiles, and gives each request one budget.
package service

import (
	"cmp"
	"context"

	"github.com/patchbay-dev/patchbay/internal/cache"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Config is what a Service is made from.
type Config struct {
	Limits     limit.Limits
	CacheBytes limit.Bytes
	// Catalog holds the CRDs and XRDs that apply where a request brings none. It may be nil.
	Catalog *schema.Catalog
}

// Service answers requests. It is safe for concurrent use.
type Service struct {
	limits  *limit.Limits
	cache   *cache.Cache
	catalog *schema.Catalog
}

// New returns a service with an empty cache.
func New(config Config) *Service {
	return &Service{limits: &config.Limits, cache: cache.New(int(config.CacheBytes)), catalog: config.Catalog}
}

// Limits returns the bounds on each request.
func (s *Service) Limits() *limit.Limits { return s.limits }

// CacheStats returns the cache's counts, by what is cached.
func (s *Service) CacheStats() map[string]cache.Stats { return s.cache.Stats() }

// Options are a request's query. The zero value is the default of each.
type Options struct {
	Trace       trace.Level
	Strict      bool
	Diff        bool
	Timings     bool
	SkipObjects bool // objects=false
	Settle      bool
	// Sampled times the steps for telemetry, whether or not the reply shows it.
	Sampled bool
}

// Level is how much of the trace the caller is shown.
func (o Options) Level() trace.Level { return cmp.Or(o.Trace, trace.Full) }

func (o Options) traceOptions() trace.Options {
	return trace.Options{Level: o.Level(), Timed: o.Timings || o.Sampled}
}

// Reply is the answer to a request that succeeded.
type Reply interface {
	WriteJSON(*document.Writer)
	// Record returns the trace of the run, or nil if nothing ran.
	Record() *trace.Trace
}

// RunError is a failure that comes with the trace up to it.
type RunError struct {
	Err   error
	Trace *trace.Trace
}

func (e *RunError) Error() string { return e.Err.Error() }
func (e *RunError) Unwrap() error { return e.Err }

func (s *Service) newBudget(ctx context.Context) *limit.Budget { return limit.NewBudget(ctx, s.limits) }

// Encode appends a reply to an empty buffer as JSON or YAML, ending in a line break.
func (s *Service) Encode(buffer []byte, format document.Format, write func(*document.Writer)) ([]byte, error) {
	w := document.NewWriter(buffer, s.limits.ReplyBytes())
	if write(w); w.Overflowed() {
		return nil, s.limits.ReplyTooLarge()
	}
	if format != document.YAML {
		return append(w.Bytes(), '\n'), nil
	}
	text, fits := document.AppendYAML(w.Bytes()[:0], document.FromWriter(w), s.limits.ReplyBytes())
	if !fits {
		return nil, s.limits.ReplyTooLarge()
	}
	return text, nil
}
