// Package service is the product behind every program: Patch, Render, KRM and Lint, with typed requests and plain
// results. It caches what it compiles, and gives each request one budget. A fault's pointer names the field of
// the request as api/openapi.yaml spells it.
package service

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Config is what a Service is made from.
type Config struct {
	Limits     limit.Limits
	CacheBytes limit.Bytes
	// Catalog holds the CRDs and XRDs that apply where a request brings none. It may be nil.
	Catalog *schema.Catalog
	// ShowSecrets sets the option of that name for every request.
	ShowSecrets bool

	// Each of these may be nil.
	Functions        map[string]pipeline.Compiler // outside functions, by name; they override the built-in ones
	FallbackFunction pipeline.Compiler            // for any function that is neither built in nor in Functions
	Files            fs.FS                        // the folders that templates may be read from
	SchemasOf        *Service                     // one with the same limits, whose compiled schemas this one shares
}

// Service answers requests. It is safe for concurrent use.
type Service struct {
	limits      *limit.Limits
	cache       *cache.Cache
	schemas     *cache.Cache // the same, or that of Config.SchemasOf
	catalog     *schema.Catalog
	functions   *pipeline.Registry
	showSecrets bool
}

// New returns a service with an empty cache.
func New(config Config) *Service {
	own := cache.New(int(config.CacheBytes))
	schemas := own
	if config.SchemasOf != nil {
		schemas = config.SchemasOf.schemas
	}
	return &Service{
		limits:      &config.Limits,
		cache:       own,
		schemas:     schemas,
		catalog:     config.Catalog,
		showSecrets: config.ShowSecrets,
		functions:   &pipeline.Registry{Builtins: builtinFunctions, Outside: config.Functions, Fallback: config.FallbackFunction, Files: config.Files},
	}
}

// Limits returns the bounds on each request.
func (s *Service) Limits() *limit.Limits { return s.limits }

// CacheStats returns the cache's counts, by what is cached.
func (s *Service) CacheStats() map[string]cache.Stats { return s.cache.Stats() }

// CachedBytes is an estimate of the cache's memory.
func (s *Service) CachedBytes() int { return s.cache.Bytes() }

// Options say how to run a request. The zero value is the default of each.
type Options struct {
	Trace        trace.Level
	Timed        bool   // the entries of the trace get their start and duration
	Strict       bool   // a warning fails the request
	ShowSecrets  bool   // reports hold the true values of secrets
	SkipObjects  bool   // a render stops at the desired state
	Settle       bool   // a render reconciles until nothing changes
	Simulate     bool   // and plays the provider meanwhile
	Transitions  bool   // a patch also runs a CRD's oldSelf rules, with the target as sent for the old object
	Diff         bool   // a patch or a render gives a JSON Patch from what was sent
	Changes      bool   // a patch lists its net changes
	Format       string // a comparison gives a JSONPatch or a MergePatch
	WithOrigins  bool   // a render says what wrote each field
	WithBranches bool   // a render counts the branches that templates take
	// PresumeRealFunctions takes a step for the real function's unless it is known to be Patchbay's. What that one would
	// refuse is then an error among the findings or in the trace, and a render goes on.
	PresumeRealFunctions bool
	// Permit makes the request wait for its turn once its work is heavy. It is nil outside a server.
	Permit limit.Permit
}

// Level is how much of the trace the caller is shown.
func (o Options) Level() trace.Level { return cmp.Or(o.Trace, trace.Full) }

func (o Options) traceOptions() trace.Options {
	return trace.Options{Level: o.Level(), Timed: o.Timed, WithBranches: o.WithBranches}
}

// RunError is a failure that comes with the trace up to it.
type RunError struct {
	Err     error
	Trace   *trace.Trace
	Earlier []*reconcile.Result // the passes of a simulation that went through
}

func (e *RunError) Error() string { return e.Err.Error() }
func (e *RunError) Unwrap() error { return e.Err }

func (s *Service) newBudget(ctx context.Context, options Options) *limit.Budget {
	return limit.NewBudget(ctx, s.limits).WithPermit(options.Permit)
}
