package handlers

import (
	"cmp"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const specsDescriptionPath = "/v1/specs/openapi.json"

// routeSpecs adds the routes of the Specs that the server holds.
func routeSpecs(v1 chi.Router) {
	v1.Get("/v1/specs", handle(listSpecs))
	v1.Get(specsDescriptionPath, handle(describeSpecs))
	v1.Post("/v1/specs/{name}", specRoute(trace.Full, func(x *exchange, spec *held.Spec) error {
		return x.answer(wire.Held(spec))
	}))
	v1.Post("/v1/specs/{name}/batch", specRoute(trace.None, func(x *exchange, spec *held.Spec) error {
		return x.answer(wire.HeldBatch(spec, writeProblem))
	}))
	v1.Post("/v1/specs/{name}/admit", specRoute(trace.Full, func(x *exchange, spec *held.Spec) error {
		return x.answer(wire.Review(spec, x.request.URL.Query().Get("enforce") != "false"))
	}))
}

// specRoute takes its Spec once, so that a request sees one revision however the folder changes.
// level is the trace for a caller who asks for none, which the Spec may lower.
func specRoute(level trace.Level, route func(*exchange, *held.Spec) error) http.HandlerFunc {
	return handle(func(x *exchange) error {
		spec, err := x.specs().Find(chi.URLParam(x.request, "name"), x.callerNames()...)
		if err != nil {
			return err
		}
		x.outcome.Spec = spec.Name
		x.outcome.Revision = spec.Revision
		if err := x.readOptions(); err != nil {
			return err
		}
		if x.options.ShowSecrets {
			return fault.Invalid("", "secrets=show cannot be used with a Spec")
		}
		x.options.Trace = cmp.Or(x.options.Trace, level)
		x.options.Options = spec.Bind(x.options.Options)
		return route(x, spec)
	})
}

func listSpecs(x *exchange) error {
	return x.sendReply(wire.SpecList(x.specs().For(x.callerNames()...)))
}

func describeSpecs(x *exchange) error {
	description := held.OpenAPI(x.specs().For(x.callerNames()...))
	return x.sendReply(wire.Reply{Write: func(w *document.Writer) { w.Value(description) }})
}

func (x *exchange) specs() held.Set {
	if x.handler.specs == nil {
		return nil
	}
	return x.handler.specs()
}

// callerNames returns the name of the request's token, and the common name of its certificate, each if it has one.
func (x *exchange) callerNames() (names []string) {
	if x.outcome.TokenName != "" {
		names = append(names, x.outcome.TokenName)
	}
	if tls := x.request.TLS; tls != nil && len(tls.VerifiedChains) > 0 {
		names = append(names, tls.VerifiedChains[0][0].Subject.CommonName)
	}
	return names
}
