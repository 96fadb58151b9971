package handlers

import (
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

var sameOriginOnly = http.NewCrossOriginProtection()

// checkOrigin refuses a page of another site. CORS alone would only hide the reply from it.
func checkOrigin(x *exchange) error {
	// As a POST, because the library lets every GET through.
	request := http.Request{Method: http.MethodPost, Host: x.request.Host, Header: x.request.Header}
	if sameOriginOnly.Check(&request) == nil || x.Header().Get("Access-Control-Allow-Origin") != "" {
		return nil
	}
	return fault.New(fault.Forbidden, "", "the request comes from a page of another site, which --cors-origins does not list")
}

// checkHost refuses a page whose site has pointed its own name at this machine, and so is of the same origin.
func (a Access) checkHost(x *exchange) error {
	if !a.Loopback || !isFromBrowser(x.request) {
		return nil
	}
	host := hostOf(x.request.Host)
	isListed := func(origin string) bool {
		_, address, _ := strings.Cut(origin, "://")
		matches, _ := path.Match(hostOf(address), host)
		return matches || origin == "*"
	}
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" || slices.ContainsFunc(a.CORSOrigins, isListed) {
		return nil
	}
	return fault.New(fault.Forbidden, "", "a browser must reach this server by its address, by localhost, or by a host that --cors-origins lists")
}

// isFromBrowser goes by the agent's name for a GET, with which a page that came by plain HTTP sends neither header.
func isFromBrowser(r *http.Request) bool {
	if r.Header.Get("Origin") != "" || r.Header.Get("Sec-Fetch-Site") != "" {
		return true
	}
	return r.Method != http.MethodPost && strings.HasPrefix(r.UserAgent(), "Mozilla/")
}

func hostOf(address string) string {
	return strings.ToLower((&url.URL{Host: address}).Hostname())
}
