//go:build e2e

package e2e

import "testing"

func TestSwaggerUIShowsTheSpecsToTheHolderOfAToken(t *testing.T) {
	url := startServer(t, nil, "--spec-dir", "../examples/specs", "--token-file", tempFile(t, "a-token-for-this-test\n")).URL
	p := openTab(startBrowser(t), t, url, "/docs")
	p.await(`.opblock-summary-path[data-path="/v1/patch"]`)
	evaluate[bool](p, `() => {
		ui.preauthorizeApiKey('bearerToken', 'a-token-for-this-test');
		document.querySelector('nav a[href="/v1/specs/openapi.json"]').click();
		return true;
	}`)
	p.await(`.opblock-summary-path[data-path="/v1/specs/invoice"]`)
}
