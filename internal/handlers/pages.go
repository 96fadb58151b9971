package handlers

import (
	"net/http"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

func alive(x *exchange) error {
	x.send(http.StatusOK, "text/plain; charset=utf-8", []byte("ok\n"))
	return nil
}

func (h *Handler) ready(x *exchange) error {
	if h.draining.Load() {
		return fault.New(fault.Overloaded, "", "the server is stopping")
	}
	return alive(x)
}

func descriptionYAML(x *exchange) error {
	x.send(http.StatusOK, contentTypes[document.YAML], []byte(api.OpenAPI))
	return nil
}

var describedAsJSON = sync.OnceValue(func() []byte { return document.AppendJSON(nil, apispec.Description()) })

func descriptionJSON(x *exchange) error {
	x.send(http.StatusOK, contentTypes[document.JSON], describedAsJSON())
	return nil
}

func swaggerUI() http.Handler {
	return v5emb.NewHandlerWithConfig(swgui.Config{
		Title: "Patchbay", SwaggerJSON: "/openapi.json", BasePath: "/docs/",
		SettingsUI: map[string]string{
			"tryItOutEnabled":          "true",
			"validatorUrl":             "null",
			"docExpansion":             `"list"`,
			"defaultModelsExpandDepth": "0",
		},
	})
}

func notFound(*exchange) error {
	return fault.New(fault.NotFound, "", "there is nothing at this path; /docs lists the routes")
}

func methodNotAllowed(routes chi.Routes) func(*exchange) error {
	return func(x *exchange) error {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost} {
			if routes.Match(chi.NewRouteContext(), method, x.request.URL.Path) {
				allowed = append(allowed, method)
			}
		}
		if len(allowed) == 0 {
			return notFound(x)
		}
		x.Header().Set("Allow", strings.Join(allowed, ", "))
		return fault.New(fault.MethodNotAllowed, "", "this path takes only %s", strings.Join(allowed, " and "))
	}
}
