//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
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

// A field that is left alone must not reach the server as a placeholder.
func TestSwaggerUIUploadsFiles(t *testing.T) {
	browser, open := startBrowser(t), startServer(t, nil)
	for _, c := range []struct {
		operation string
		files     map[string]string
		want      string
	}{
		{"patch", map[string]string{"spec": "[{type: MergePatch, patch: {uploaded: true}}]"}, `"uploaded": true`},
		{"render", map[string]string{"composite": smallXR, "composition": compositionOf(bucketNamed("bucket")), "observed": oldBucket}, `"action": "update"`},
	} {
		t.Run(c.operation, func(t *testing.T) {
			const reply = ".live-responses-table .response "
			operation := "#operations-documents-" + c.operation + " "
			p := openTab(browser, t, open.URL, "/docs")
			p.click(operation + ".opblock-summary-control")
			chooseMediaType(p, operation, "multipart/form-data")
			for field, content := range c.files {
				uploadToForm(p, field, content)
			}

			p.click(operation + ".execute")
			p.await(reply + ".highlight-code")
			p.expect(reply+".response-col_status", "200")
			if body := p.texts(reply + ".highlight-code")[0]; !strings.Contains(body, c.want) {
				t.Errorf("the reply is %s", body)
			}
		})
	}
}

func TestSwaggerUIForgetsTheFormForAnotherMediaType(t *testing.T) {
	p := openTab(startBrowser(t), t, startServer(t, nil).URL, "/docs")
	for name, field := range map[string]string{"patch": "eu-west-1", "render": "compositeTypeRef", "compare": "MODE"} {
		operation := "#operations-documents-" + name + " "
		p.click(operation + ".opblock-summary-control")
		for _, mediaType := range []string{"application/yaml", "application/json"} {
			chooseMediaType(p, operation, "multipart/form-data")
			p.await(operation + "input[type=file]")
			chooseMediaType(p, operation, mediaType)
			p.await(operation + "textarea.body-param__text")
			body := evaluate[string](p, `(selector) => document.querySelector(selector).value`, operation+"textarea.body-param__text")
			if !strings.Contains(body, field) {
				t.Errorf("after the form, %s of %s is %s", mediaType, name, body)
			}
		}
	}
}

func chooseMediaType(p *tab, operation, mediaType string) {
	p.t.Helper()
	p.await(operation + ".body-param-content-type select")
	evaluate[bool](p, `(selector, value) => Object.assign(document.querySelector(selector), {value}).dispatchEvent(new Event('change', {bubbles: true}))`,
		operation+".body-param-content-type select", mediaType)
}

func uploadToForm(p *tab, field, content string) {
	p.t.Helper()
	input := `tr[data-property-name="` + field + `"] input[type=file]`
	p.await(input)
	p.upload(input, tempFile(p.t, content))
}

func TestSwaggerUILeadsBackAndHasEveryExampleAsYAML(t *testing.T) {
	p := openTab(startBrowser(t), t, startServer(t, nil).URL, "/docs")
	p.await(`.info a[href="/"]`)
	p.await(`nav a[href="/"]:not([target])`)
	command(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 360, Height: 740, Mobile: true})
	if width := evaluate[int](p, `() => document.documentElement.scrollWidth`); width != 360 {
		t.Errorf("on a phone of 360 pixels, the page is %d wide", width)
	}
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
