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
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/telemetry"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Config is what a Handler is made from.
type Config struct {
	Service   *service.Service
	Telemetry *telemetry.Telemetry
	Capacity  inflight.Capacity
	Access    Access
	// Specs returns the Specs in force. It is nil if the server holds none.
	Specs func() held.Set
	// SpecsOnly turns every other operation off, and the playground.
	SpecsOnly bool
}

// Handler serves every route.
type Handler struct {
	http.Handler
	service   *service.Service
	telemetry *telemetry.Telemetry
	admission *inflight.Controller
	access    Access
	specs     func() held.Set
	draining  atomic.Bool
}

// New returns a handler that is ready for requests.
func New(config Config) *Handler {
	h := &Handler{service: config.Service, telemetry: config.Telemetry, admission: inflight.New(config.Capacity), access: config.Access, specs: config.Specs}
	h.Handler = h.routes(config.SpecsOnly)
	return h
}

func (h *Handler) routes(specsOnly bool) http.Handler {
	router := chi.NewRouter()
	router.Use(h.observe, h.cors)
	router.NotFound(handle(notFound))
	router.MethodNotAllowed(handle(methodNotAllowed(router)))

	pages := router.With(require(h.access.checkHost))
	v1 := pages.With(require(checkOrigin), require(h.access.check), require(h.admit))
	routeSpecs(v1)
	if !specsOnly {
		routeGeneral(v1, pages)
	}
	get(router, map[string]http.Handler{"/healthz": handle(alive), "/readyz": handle(h.ready)})
	get(pages, map[string]http.Handler{
		"/metrics":      h.telemetry.MetricsHandler(),
		"/openapi.yaml": handle(descriptionYAML),
		"/openapi.json": handle(descriptionJSON),
		"/docs":         swaggerUI(specsOnly),
		"/docs/*":       swaggerUI(specsOnly),
	})
	return router
}

// routeGeneral adds the routes whose caller brings the steps.
func routeGeneral(v1, pages chi.Router) {
	v1.Post("/v1/patch", operation(wire.Patch))
	v1.Post("/v1/compare", operation(wire.Compare))
	v1.Post("/v1/patch/batch", operationAt(trace.None, wire.Batch(writeProblem)))
	v1.Post("/v1/krm", handle(runKRMFunction))
	v1.Post("/v1/render", operation(wire.Render))
	v1.Post("/v1/lint", operation(wire.Lint))

	page := playground.Handler(handle(notFound))
	v1.Post("/playground/outline", operation(playground.Outline))
	v1.Post("/playground/changes", operation(playground.Changes))
	v1.Post("/playground/compare", operation(playground.Compare))
	get(pages, map[string]http.Handler{"/": page, "/playground/*": page})
}

func get(router chi.Router, routes map[string]http.Handler) {
	for path, handler := range routes {
		router.Method(http.MethodGet, path, handler)
		router.Method(http.MethodHead, path, handler)
	}
}

// Drain makes /readyz fail, so that load balancers stop sending requests. Those that still come are served.
func (h *Handler) Drain() { h.draining.Store(true) }
