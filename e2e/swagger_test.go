//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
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

// The form sends an empty part for each file that is not chosen.
func TestSwaggerUIUploadsFiles(t *testing.T) {
	const patch, reply = "#operations-documents-patch ", ".live-responses-table .response "
	const specInput = patch + `tr[data-property-name="spec"] input[type=file]`
	p := openTab(startBrowser(t), t, startServer(t, nil).URL, "/docs")

	p.click(patch + ".opblock-summary-control")
	p.await(patch + ".body-param-content-type select")
	evaluate[bool](p, `(selector) => {
		const select = document.querySelector(selector)
		select.value = 'multipart/form-data'
		return select.dispatchEvent(new Event('change', {bubbles: true}))
	}`, patch+".body-param-content-type select")
	p.await(specInput)
	p.do(chromedp.SetUploadFiles(chromedp.CSS(specInput), []string{tempFile(t, "[{type: MergePatch, patch: {uploaded: true}}]")}))

	p.click(patch + ".execute")
	p.await(reply + ".highlight-code")
	p.expect(reply+".response-col_status", "200")
	if body := p.texts(reply + ".highlight-code")[0]; !strings.Contains(body, `"uploaded": true`) {
		t.Errorf("the reply is %s", body)
	}
}

func TestSwaggerUILeadsBackAndHasEveryExampleAsYAML(t *testing.T) {
	p := openTab(startBrowser(t), t, startServer(t, nil).URL, "/docs")
	p.await(`.info a[href="/"]`)
	lacking := evaluate[[]string](p, `async () => {
		const {paths} = await (await fetch('/openapi.json')).json();
		return Object.entries(paths).flatMap(([path, {post}]) => {
			const names = (type) => Object.keys(post?.requestBody.content[type].examples ?? {});
			return names('application/json').filter((name) => !names('application/yaml').includes(name)).map((name) => path + ' ' + name);
		});
	}`)
	if len(lacking) > 0 {
		t.Errorf("these examples exist only as JSON: %q", lacking)
	}
}
