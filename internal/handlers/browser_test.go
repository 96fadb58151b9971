package handlers_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/handlers"
)

func TestOtherSitesAreRefused(t *testing.T) {
	const local, rebound = "http://localhost:8080", "http://rebound.example:8080"
	const site = "Sec-Fetch-Site"
	listed := []string{"https://portal.example.org", "https://*.example.net"}
	for name, c := range map[string]struct {
		method, url string
		headers     []string
		public      bool
		want        int
	}{
		"another site":               {url: local, headers: []string{"Origin", "https://other.example", site, "cross-site"}, want: 403},
		"another port":               {url: local, headers: []string{"Origin", "http://localhost:3000", site, "same-site"}, want: 403},
		"an old browser":             {url: local, headers: []string{"Origin", "https://other.example"}, want: 403},
		"a sandboxed frame":          {url: local, headers: []string{"Origin", "null"}, want: 403},
		"another site, in public":    {url: rebound, headers: []string{site, "cross-site"}, public: true, want: 403},
		"a listed site":              {url: local, headers: []string{"Origin", listed[0], site, "cross-site"}, want: 200},
		"a site under a wildcard":    {url: local, headers: []string{"Origin", "https://a.example.net", site, "cross-site"}, want: 200},
		"its own page":               {url: local, headers: []string{"Origin", local, site, "same-origin"}, want: 200},
		"its own page, by address":   {url: "http://[::1]:8080", headers: []string{"Origin", "http://[::1]:8080"}, want: 200},
		"a name that leads here":     {url: rebound, headers: []string{"Origin", rebound}, want: 403},
		"any name, in public":        {url: rebound, headers: []string{"Origin", rebound}, public: true, want: 200},
		"a listed name":              {url: "http://a.example.net", headers: []string{site, "same-origin"}, want: 200},
		"a program behind a proxy":   {url: rebound, want: 200},
		"a link to the playground":   {method: "GET", url: local + "/", headers: []string{site, "cross-site"}, want: 200},
		"metrics by such a name":     {method: "GET", url: rebound + "/metrics", headers: []string{"User-Agent", "Mozilla/5.0"}, want: 403},
		"a probe by any name at all": {method: "GET", url: rebound + "/healthz", headers: []string{"User-Agent", "Mozilla/5.0"}, want: 200},
	} {
		t.Run(name, func(t *testing.T) {
			server := newServer(t, func(s *setup) { s.Handlers.Access = handlers.Access{CORSOrigins: listed, Loopback: !c.public} })
			if c.method == "" {
				c.url += "/v1/patch"
			}
			reply := server.Send(cmp.Or(c.method, http.MethodPost), c.url, strings.NewReader(copyA), c.headers...)
			if reply.Code != c.want || c.want == 403 && !strings.Contains(reply.Body.String(), `"forbidden"`) {
				t.Errorf("got %d, want %d: %.200s", reply.Code, c.want, reply.Body)
			}
		})
	}
}
