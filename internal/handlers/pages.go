package handlers

import (
	"html/template"
	"net/http"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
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

// swaggerHead fits Swagger UI to a phone. It has no dark theme, so its colours are inverted, but for those of its dark code blocks.
const swaggerHead = `<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
  nav { max-width: 1460px; margin: 0 auto -30px; padding: 14px 20px 0; font: 14px sans-serif; }
  nav a { position: relative; margin-right: 16px; color: #4f46e5; }
  .swagger-ui select { max-width: 100%; }
  .swagger-ui .opblock-section-header { flex-wrap: wrap; gap: 8px; }
  .swagger-ui .responses-inner { overflow-x: auto; }
  @media (prefers-color-scheme: dark) {
    html { background: #fafafa; filter: invert(.92) hue-rotate(180deg); }
    .swagger-ui .microlight { filter: invert(1) hue-rotate(180deg); }
  }
</style>`

// authorizeDescription sends the token for a description too, since that of the Specs needs it.
const authorizeDescription = `(request) => {
  const token = window.ui?.authSelectors.authorized().getIn(['bearerToken', 'value']);
  if (request.loadSpec && token) request.headers.Authorization = 'Bearer ' + token;
  return request;
}`

// forgetForm drops what a form holds when the media type changes. Swagger UI takes a long form for an edited one,
// and would show its state as the body.
const forgetForm = `() => ({statePlugins: {oas3: {wrapActions: {setRequestContentType: (original, system) => (change) => {
  const {pathMethod} = change;
  if (system.oas3Selectors.requestBodyValue(...pathMethod) instanceof Object) {
    system.oas3Actions.setRequestBodyValue({value: undefined, pathMethod});
  }
  return original(change);
}}}}})`

// descriptionLinks changes the description in place. Swagger UI's own menu would forget the token.
const descriptionLinks = `<a href="/openapi.json" onclick="return show(this)">General API</a>
<a href="` + specsDescriptionPath + `" onclick="return show(this)">Specs</a>
<script>
  function show({ href }) {
    ui.specActions.updateUrl(href);
    ui.specActions.download(href);
    return false;
  }
</script>`

func swaggerUI(specsOnly bool) http.Handler {
	first := "/openapi.json"
	links := `<a href="/">← Playground</a> ` + descriptionLinks
	if specsOnly {
		first = specsDescriptionPath
		links = descriptionLinks
	}
	return v5emb.NewHandlerWithConfig(swgui.Config{
		Title: "Patchbay", SwaggerJSON: first, BasePath: "/docs/",
		AppendHead:  swaggerHead,
		PrependHTML: template.HTML("<nav>" + links + "</nav>"),
		SettingsUI: map[string]string{
			"tryItOutEnabled":          "true",
			"requestInterceptor":       authorizeDescription,
			"plugins":                  "[SwaggerUIBundle.plugins.DownloadUrl, " + forgetForm + "]",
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
