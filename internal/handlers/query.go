package handlers

import (
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// A caller sends the same few queries over and over, and checking one costs as much as several steps.
const (
	mostKnownQueries  = 256
	longestKnownQuery = 128
)

type knownQueries struct {
	options sync.Map // of wire.Query, by the query's text
	count   atomic.Int32
}

func (x *exchange) readOptions() (err error) {
	if text := x.request.URL.RawQuery; text != "" {
		x.options, err = x.handler.queries.parse(text)
	}
	x.options.Timed = x.options.Timings || x.span.Sampled()
	x.options.Permit = x.reservation
	return err
}

func (k *knownQueries) parse(text string) (wire.Query, error) {
	if known, found := k.options.Load(text); found {
		return known.(wire.Query), nil
	}
	options, err := parseQuery(text)
	if err == nil && len(text) <= longestKnownQuery && k.count.Load() < mostKnownQueries {
		k.count.Add(1)
		k.options.Store(strings.Clone(text), options)
	}
	return options, err
}

func parseQuery(text string) (wire.Query, error) {
	query, err := url.ParseQuery(text)
	if err != nil {
		return wire.Query{}, fault.Invalid("", "the query is malformed: %v", err)
	}
	if err := apispec.CheckQuery(query); err != nil {
		return wire.Query{}, err
	}
	return wire.Query{
		Options: service.Options{
			Trace:       trace.Level(query.Get("trace")),
			Strict:      query.Get("strict") == "true",
			ShowSecrets: query.Get("secrets") == "show",
			SkipObjects: query.Get("objects") == "false",
			WithOrigins: query.Get("origins") == "true",
			Transitions: query.Get("transitions") == "true",
			Simulate:    query.Get("simulate") == "true",
			Diff:        query.Get("diff") == "true",
			Changes:     query.Get("changes") == "true",
			Format:      query.Get("format"),
			Settle:      query.Get("settle") == "true",
		},
		Timings: query.Get("timings") == "true",
	}, nil
}
