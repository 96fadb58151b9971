// Package patchbay patches JSON and YAML documents, and renders Crossplane Compositions, inside a Go program.
// It is the engine of the Patchbay server, with the same results, limits and messages.
//
// Compile a [Spec] or a [Composition] once, and then use it from any number of goroutines. A call reads no file,
// starts no program and opens no connection, and it never changes its inputs.
//
// Every error is an [*Error].
package patchbay

import (
	"cmp"
	"math"
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Limits bound each call, so that a stranger's spec cannot exhaust the program. A field that is not positive has
// the server's default.
type Limits struct {
	InputBytes    int           // the largest input: 16 MiB
	DocumentBytes int           // the largest document that a call may build: 32 MiB
	Items         int           // the most array items and object keys that it may add: 2,000,000
	Nesting       int           // the deepest document: 500 levels, and at most 5,000
	Steps         int           // the most steps, with patch sets expanded: 20,000
	CELCost       int           // the most work for CEL expressions: 5,000,000
	Duration      time.Duration // the longest call: 10 s
}

// newService returns a service whose cache drops nothing, since it only ever holds one Spec or Composition.
func newService(given Limits) *service.Service {
	const (
		mostBytes    = 1 << 30
		mostNesting  = 5000
		cacheForever = math.MaxInt
	)
	limits := limit.Defaults()
	limits.BodyBytes = positiveOr(limit.Bytes(min(given.InputBytes, mostBytes)), limits.BodyBytes)
	limits.DocumentBytes = positiveOr(limit.Bytes(min(given.DocumentBytes, mostBytes)), limits.DocumentBytes)
	limits.Items = positiveOr(given.Items, limits.Items)
	limits.Nesting = positiveOr(min(given.Nesting, mostNesting), limits.Nesting)
	limits.Steps = positiveOr(given.Steps, limits.Steps)
	limits.CELCost = positiveOr(given.CELCost, limits.CELCost)
	limits.Duration = positiveOr(given.Duration, limits.Duration)
	return service.New(service.Config{Limits: limits, CacheBytes: cacheForever})
}

func positiveOr[T ~int | ~int64](given, fallback T) T { return cmp.Or(max(given, 0), fallback) }

func serviceOptions(strict, explain, showSecrets bool) service.Options {
	options := service.Options{Strict: strict, Trace: trace.None, ShowSecrets: showSecrets}
	if explain {
		options.Trace = trace.Full
	}
	return options
}
