package telemetry

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/metric"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"

	"github.com/patchbay-dev/patchbay/internal/service/cache"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

var durationBuckets = []float64{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10}

type metrics struct {
	provider *sdkmetric.MeterProvider
	handler  http.Handler

	httpDuration, callDuration metric.Float64Histogram
	steps, warnings, refusals  metric.Int64Counter
	httpLabels                 labelCache[httpLabels]
	callLabels                 labelCache[callLabels]
	stepLabels                 labelCache[stepLabels]
}

func newMetrics(options []sdkmetric.Option, cacheStats func() map[string]cache.Stats) (*metrics, error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scraped, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, fmt.Errorf("setting up metrics: %w", err)
	}
	m := &metrics{
		provider: sdkmetric.NewMeterProvider(append(options, sdkmetric.WithReader(scraped))...),
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
	meter := m.provider.Meter(scopeName)
	var errs [5]error
	m.httpDuration, errs[0] = meter.Float64Histogram("http.server.request.duration", metric.WithUnit("s"),
		metric.WithDescription("How long requests take."), metric.WithExplicitBucketBoundaries(durationBuckets...))
	m.steps, errs[1] = meter.Int64Counter("patchbay.steps", metric.WithDescription("Steps run, by type and status."))
	m.warnings, errs[2] = meter.Int64Counter("patchbay.warnings", metric.WithDescription("Warnings given, by code."))
	m.refusals, errs[3] = meter.Int64Counter("patchbay.refusals", metric.WithDescription("Requests refused by a limit, by its setting."))
	m.callDuration, errs[4] = meter.Float64Histogram("rpc.server.call.duration", metric.WithUnit("s"),
		metric.WithDescription("How long gRPC calls take."), metric.WithExplicitBucketBoundaries(durationBuckets...))
	return m, errors.Join(errors.Join(errs[:]...), observeCache(meter, cacheStats))
}

func observeCache(meter metric.Meter, stats func() map[string]cache.Stats) error {
	observe := func(pick func(cache.Stats) int) metric.Int64ObservableOption {
		return metric.WithInt64Callback(func(_ context.Context, observer metric.Int64Observer) error {
			for kind, s := range stats() {
				observer.Observe(int64(pick(s)), metric.WithAttributes(attribute.String("cache", kind)))
			}
			return nil
		})
	}
	var errs [4]error
	_, errs[0] = meter.Int64ObservableCounter("patchbay.cache.hits", metric.WithDescription("Look-ups that found a compiled entry."),
		observe(func(s cache.Stats) int { return s.Hits }))
	_, errs[1] = meter.Int64ObservableCounter("patchbay.cache.misses", metric.WithDescription("Look-ups that had to compile."),
		observe(func(s cache.Stats) int { return s.Misses }))
	_, errs[2] = meter.Int64ObservableCounter("patchbay.cache.evictions", metric.WithDescription("Entries dropped to make room."),
		observe(func(s cache.Stats) int { return s.Evictions }))
	_, errs[3] = meter.Int64ObservableGauge("patchbay.cache.size", metric.WithDescription("Estimated memory of the entries."),
		metric.WithUnit("By"), observe(func(s cache.Stats) int { return s.Bytes }))
	return errors.Join(errs[:]...)
}

func (m *metrics) count(ctx context.Context, o *Outcome) {
	if o.Limit != "" {
		m.refusals.Add(ctx, 1, metric.WithAttributes(attribute.String("limit", o.Limit)))
	}
	if o.Trace == nil {
		return
	}
	m.countSteps(ctx, o.Trace.Entries)
	for _, warning := range o.Trace.Diagnostics.Warnings() {
		m.warnings.Add(ctx, 1, metric.WithAttributes(attribute.String("code", string(warning.Code))))
	}
}

// countSteps tallies first, since a render has hundreds of steps and only a few pairs of type and status.
func (m *metrics) countSteps(ctx context.Context, entries []trace.Entry) {
	distinct := make([]stepLabels, 0, 8)
	counts := make([]int64, 0, 8)
	for i := range entries {
		labels := stepLabels{entries[i].Step.Type, entries[i].Status}
		if at := slices.Index(distinct, labels); at >= 0 {
			counts[at]++
		} else {
			distinct = append(distinct, labels)
			counts = append(counts, 1)
		}
	}
	for i, labels := range distinct {
		m.steps.Add(ctx, counts[i], m.stepLabels.get(labels))
	}
}

type stepLabels struct {
	stepType string
	status   trace.Status
}

func (l stepLabels) attributes() []attribute.KeyValue {
	return []attribute.KeyValue{attribute.String("type", l.stepType), attribute.String("status", string(l.status))}
}

// labelCache builds each set of attributes once, since that costs more than the measurement itself.
type labelCache[L interface {
	comparable
	attributes() []attribute.KeyValue
}] struct {
	mutex   sync.RWMutex
	options map[L]metric.MeasurementOption
}

func (c *labelCache[L]) get(labels L) metric.MeasurementOption {
	c.mutex.RLock()
	option, known := c.options[labels]
	c.mutex.RUnlock()
	if known {
		return option
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.options == nil {
		c.options = map[L]metric.MeasurementOption{}
	}
	c.options[labels] = metric.WithAttributes(labels.attributes()...)
	return c.options[labels]
}
