package handlers

import (
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A caller sends the same few queries over and over, and checking one costs as much as several steps.
const (
	mostKnownQueries  = 256
	longestKnownQuery = 128
)

type knownQueries struct {
	options sync.Map // of service.Options, by the query's text
	count   atomic.Int32
}

func (x *exchange) readOptions() (err error) {
	if text := x.request.URL.RawQuery; text != "" {
		x.options, err = x.handler.queries.parse(text)
	}
	x.options.Sampled = x.span.Sampled()
	return err
}

func (k *knownQueries) parse(text string) (service.Options, error) {
	if known, found := k.options.Load(text); found {
		return known.(service.Options), nil
	}
	options, err := parseQuery(text)
	if err == nil && len(text) <= longestKnownQuery && k.count.Load() < mostKnownQueries {
		k.count.Add(1)
		k.options.Store(strings.Clone(text), options)
	}
	return options, err
}

func parseQuery(text string) (service.Options, error) {
	query, err := url.ParseQuery(text)
	if err != nil {
		return service.Options{}, fault.Invalid("", "the query is malformed: %v", err)
	}
	if err := apispec.CheckQuery(query); err != nil {
		return service.Options{}, err
	}
	return service.Options{
		Trace: trace.Level(query.Get("trace")), SkipObjects: query.Get("objects") == "false",
		Strict: query.Get("strict") == "true", Diff: query.Get("diff") == "true",
		Timings: query.Get("timings") == "true", Settle: query.Get("settle") == "true",
	}, nil
}
