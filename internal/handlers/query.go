package handlers

import (
	"net/url"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/request/usual"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Checking a query costs as much as several steps.
var queries usual.Results[wire.Query]

func (x *exchange) readOptions() (err error) {
	if text := x.request.URL.RawQuery; text != "" {
		x.options, err = queries.Get(text, func() (wire.Query, error) { return parseQuery(text) })
	}
	x.options.Timed = x.options.Timings || x.span.Sampled()
	x.options.Permit = x.reservation
	return err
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
