// Package handlers is the service over HTTP: routes, middleware and media types. No other package knows a status code.
package handlers

import (
	"net/http"
	"sync/atomic"

	"github.com/go-chi/chi/v5"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/handlers/playground"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
)

// Config is what a Handler is made from.
type Config struct {
	Service   *service.Service
	Telemetry *telemetry.Telemetry
	Capacity  inflight.Capacity
	Access    Access
}

// Handler serves every route.
type Handler struct {
	http.Handler
	service   *service.Service
	telemetry *telemetry.Telemetry
	admission *inflight.Controller
	access    Access
	queries   knownQueries
	draining  atomic.Bool
}

// New returns a handler that is ready for requests.
func New(config Config) *Handler {
	h := &Handler{service: config.Service, telemetry: config.Telemetry, admission: inflight.New(config.Capacity), access: config.Access}
	h.Handler = h.routes()
	return h
}

func (h *Handler) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(h.observe, h.cors)
	router.NotFound(handle(notFound))
	router.MethodNotAllowed(handle(methodNotAllowed(router)))

	pages := router.With(require(h.access.checkHost))
	v1 := pages.With(require(checkOrigin), require(h.access.check), require(h.admit))
	v1.Post("/v1/patch", operation(wire.Patch))
	v1.Post("/v1/compare", operation(wire.Compare))
	v1.Post("/v1/krm", handle(runKRMFunction))
	v1.Post("/v1/render", operation(wire.Render))
	v1.Post("/v1/lint", operation(wire.Lint))

	page := playground.Handler(handle(notFound))
	v1.Post("/playground/outline", operation(playground.Outline))
	v1.Post("/playground/compare", operation(playground.Compare))

	get(router, map[string]http.Handler{"/healthz": handle(alive), "/readyz": handle(h.ready)})
	get(pages, map[string]http.Handler{
		"/":             page,
		"/playground/*": page,
		"/metrics":      h.telemetry.MetricsHandler(),
		"/openapi.yaml": handle(descriptionYAML),
		"/openapi.json": handle(descriptionJSON),
		"/docs":         swaggerUI(),
		"/docs/*":       swaggerUI(),
	})
	return router
}

func get(router chi.Router, routes map[string]http.Handler) {
	for path, handler := range routes {
		router.Method(http.MethodGet, path, handler)
		router.Method(http.MethodHead, path, handler)
	}
}

// Drain makes /readyz fail, so that load balancers stop sending requests. Those that still come are served.
func (h *Handler) Drain() { h.draining.Store(true) }
