//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

// The tab itself fails the test if Swagger UI asks any other origin for anything.
func TestSwaggerUI(t *testing.T) {
	const patch, reply = "#operations-documents-patch ", ".live-responses-table .response "
	guarded := startServer(t, nil, "--token-file", tempFile(t, browserToken))
	p := openTab(startBrowser(t), t, guarded.URL, "/docs")

	p.click(patch + ".opblock-summary-control")
	p.await(patch + "textarea.body-param__text:not(:empty)")
	p.click(patch + ".execute")
	p.await(reply)
	p.expect(reply+".response-col_status", "401")
	p.click(patch + ".btn-clear")

	p.click(".auth-wrapper .authorize")
	p.click(".auth-container input")
	p.press(browserToken)
	p.click(".auth-container .authorize")
	p.click(".auth-container .btn-done")

	p.click(patch + ".execute")
	p.await(reply + ".highlight-code")
	p.expect(reply+".response-col_status", "200")
	body := p.texts(reply + ".highlight-code")[0]
	for _, want := range []string{`"forProvider": { "region": "eu-west-1" }`, `"trace": [`, `"status": "applied"`} {
		if !strings.Contains(body, want) {
			t.Errorf("the reply lacks %s: %s", want, body)
		}
	}
}
