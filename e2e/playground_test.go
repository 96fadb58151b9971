//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/patchbay-dev/patchbay/examples"
)

var screenshotPath = flag.String("screenshot", "", "write a picture of the playground to this file")

type playgroundCase struct {
	name string
	test func(playground)
}

func TestPlayground(t *testing.T) {
	program, browser := buildProgram(t, "cmd/server"), startBrowser(t)
	open := startServerProgram(t, program, nil)
	for _, c := range []playgroundCase{
		{"opens on a run and its warning", opensOnARun},
		{"marks what a step read and wrote", marksAStep},
		{"marks fields in JSON, flow YAML and selectors", marksAnySpelling},
		{"runs as you type", runsAsYouType},
		{"leads to errors", leadsToErrors},
		{"cites the field at fault, and sends a guard", citesTheFieldAtFault},
		{"runs every example", runsEveryExample},
		{"keeps digits and key order", keepsDigits},
		{"keeps markup as text", keepsMarkupAsText},
		{"works by keyboard", worksByKeyboard},
		{"fits dark and narrow windows", fitsDarkAndNarrow},
		{"copies a command that a shell can run", copiesAsCurl},
		{"shows the command when there is no clipboard", showsTheCommand},
		{"draws a Composition", drawsAComposition},
		{"draws nested XRs", drawsNestedXRs},
		{"draws 33 resources", drawsManyResources},
		{"keeps drafts until they are cleared", keepsDrafts},
		{"keeps another window's draft", keepsAnotherWindowsDraft},
		{"undoes an example", undoesAnExample},
		{"shares a link", sharesALink},
		{"drops what is left of an example", dropsWhatIsLeftOfAnExample},
		{"gives the result", givesTheResult},
		{"opens files", opensFiles},
		{"sorts a pasted stream", sortsAPastedStream},
		{"sorts a stream from the Patch tab", sortsAStreamFromThePatchTab},
		{"leaves a list in its editor", leavesAListInItsEditor},
		{"opens the step of a warning", opensTheStepOfAWarning},
		{"leads to what made a resource invalid", leadsToAnInvalidResource},
		{"leads to the template line of an invalid field", leadsToTheTemplateLineOfAnInvalidField},
		{"names only a supplier that can supply", namesASupplier},
		{"keeps the Result on what was chosen", keepsTheChosenResult},
		{"says that a run never settles", saysThatARunNeverSettles},
		{"leads from a field to what wrote it", leadsToOrigins},
		{"leads from a field by keyboard", leadsToOriginsByKeyboard},
		{"shows what functions say", showsFunctionResults},
		{"dims an old reply, and tries again", dimsAndRetries},
		{"shows an edit's effect on a phone", showsAnEditOnAPhone},
		{"takes taps on a phone", takesTapsOnAPhone},
		{"keeps the target's comments", keepsComments},
		{"patches a List alike with comments", patchesAListAlikeWithComments},
		{"shows connection details", showsConnectionDetails},
		{"shows the step of a template", showsTheStepOfATemplate},
		{"leads to the patch that blocks", leadsToThePatchThatBlocks},
		{"marks a write within a string", marksAWriteWithinAString},
		{"opens a release's drafts", opensAReleasesDrafts},
		{"opens a release's links", opensAReleasesLinks},
		{"keeps the target's bytes", keepsTheTargetsBytes},
		{"lists what differs from the expected", listsWhatDiffersFromTheExpected},
		{"puts a file where it belongs", putsAFileWhereItBelongs},
		{"sorts each stream alone", sortsEachStreamAlone},
		{"leads from the XR's status", leadsFromTheXRsStatus},
		{"leads into a quoted template", leadsIntoAQuotedTemplate},
		{"simulates, and says what is left out", simulatesAndSaysWhatIsLeftOut},
		{"masks secrets until asked", masksSecretsUntilAsked},
		{"keeps two windows apart", keepsTwoWindowsApart},
		{"marks a lint error", marksALintError},
		{"says that a draft is not kept", saysThatADraftIsNotKept},
		{"tells of a server that hangs", tellsOfAServerThatHangs},
		{"fits a low window", fitsALowWindow},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(openPlayground(browser, t, open.URL)) })
	}
	t.Run("drops a stale run, behind a proxy", func(t *testing.T) { dropsAStaleRun(browser, t, open.URL) })
	t.Run("asks for a token", func(t *testing.T) {
		guarded := startServerProgram(t, program, nil, "--token-file", tempFile(t, browserToken))
		asksForAToken(openPlayground(browser, t, guarded.URL))
		sortsAStreamOnceThereIsAToken(openPlayground(browser, t, guarded.URL))
	})
	t.Run("tries a held Spec", func(t *testing.T) {
		holding := startServerProgram(t, program, nil, "--spec-dir", "../examples/specs")
		triesAHeldSpec(openPlayground(browser, t, holding.URL))
	})
}

// These are the flows that lean most on the browser: editing, storage, compression, files, the clipboard and layout.
func TestPlaygroundInFirefox(t *testing.T) {
	open, browser := startServer(t, nil), startFirefox(t)
	for _, c := range []playgroundCase{
		{"works by keyboard", worksByKeyboard},
		{"undoes an example", undoesAnExample},
		{"shares a link", sharesALink},
		{"gives the result", givesTheResult},
		{"opens files", opensFiles},
		{"sorts a stream from the Patch tab", sortsAStreamFromThePatchTab},
		{"leads from a field by keyboard", leadsToOriginsByKeyboard},
		{"draws nested XRs", drawsNestedXRs},
		{"takes taps on a phone", takesTapsOnAPhone},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := playground{browser.openTab(t, open.URL)}
			p.settle()
			c.test(p)
		})
	}
}

func opensOnARun(p playground) {
	p.expect(".step .badge", "✓ applied", "↷ skipped", "✓ applied", "✓ applied")
	p.expect(".step[aria-expanded=true] .route", "spec.regoin → spec.forProvider.region")
	p.expect(".diff .removed", "instanceClass: db.t3.micro")
	p.expect(".diff .added", "instanceClass: db.m6g.xlarge", "allocatedStorage: 20",
		"metadata:", "annotations:", "crossplane.io/external-name: orders-eu-west-1")
	p.expectMarks("source: spec: <no spec.regoin>", "spec: - fromFieldPath: spec.regoin <warning>")
	p.click(".problem")
	p.expectCaret("spec: fromFieldPath: spec.regoin")
}

func marksAStep(p playground) {
	p.choose(".step")
	p.expect(".stage .label", "read", "map", "string", "wrote")
	p.expect(".stage .content > .value", `"large"`, `"m6g.xlarge"`, `"db.m6g.xlarge"`, `"db.m6g.xlarge"`)
	p.expectMarks("source: size: large <read>", "spec: - fromFieldPath: spec.size <step 0>", "spec: - fromFieldPath: spec.regoin <warning>",
		"target: instanceClass: db.t3.micro <replaced>", "result: instanceClass: db.m6g.xlarge <wrote>")
	if *screenshotPath != "" {
		p.resize(1280, 860)
		picture, err := chromedp.Run(p.chromium().ctx, chromedp.CaptureScreenshot())
		if err == nil {
			err = os.WriteFile(*screenshotPath, picture, 0o644)
		}
		if err != nil {
			p.t.Fatal(err)
		}
	}
}

func marksAnySpelling(p playground) {
	p.fill(map[string]string{
		"source": "{\n  \"ports\": [\n    {\"port\": 443},\n    {\"port\": 80,\n     \"a.b/c\": \"web\"}\n  ]\n}",
		"target": "{keep: 1,\n drop: 2}",
		"spec":   "[{fromFieldPath: 'ports.[port=80][a.b/c]', toFieldPath: 'list[0]'},\n {type: MergePatch, patch: {drop: null}}]",
	})
	p.choose(".step")
	p.expectMarks(`source: "a.b/c": "web"} <read>`, "spec: [{fromFieldPath: 'ports.[port=80][a.b/c]', toFieldPath: 'list[0]'}, <step 0>", "result: list: [web]} <wrote>")
	p.choose("li:last-child .step")
	p.expectMarks("spec: {type: MergePatch, patch: {drop: null}}] <step 1>", "target: drop: 2} <removed>", "result: drop: 2} <removed>")
}

func runsAsYouType(p playground) {
	p.click(".problem")
	p.press(kb.End + strings.Repeat(kb.Backspace, len("oin")) + "ion")
	// As one event, like a keyboard's: chromedp's Enter would type its line break even when the page has taken the key.
	command(p.tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r"})
	p.press("name: mended")
	p.settle()
	p.expect(".problem")
	p.expect(".step[aria-expanded=true] .route", "mended spec.region → spec.forProvider.region")
	p.expect(".diff [data-label=wrote]", "region: eu-west-1")

	before := len(p.chromium().requested())
	evaluate[bool](p.tab, `async () => {
		for (let i = 0; i < 5; i++) {
			document.activeElement.dispatchEvent(new Event('input'));
			await new Promise((resume) => setTimeout(resume, 1));
		}
		return true;
	}`)
	p.settle()
	if sent := p.chromium().requested()[before:]; len(sent) != 1 {
		p.t.Errorf("a burst of edits sent %q, want one request", sent)
	}
}

func citesTheFieldAtFault(p playground) {
	texts := map[string]string{"target": "data: {a.b: 0}", "spec": "- type: Set\n  value: 1\n  toFieldPath: data.a.b"}
	p.fill(texts)
	p.expect(".problem .where", "spec, line 3")

	texts["denyWrites"] = "[data]"
	p.fill(texts)
	p.expect(".problem .where", "spec, line 1", "spec, line 3")
}

func leadsToErrors(p playground) {
	p.fill(map[string]string{"source": "a: 1\nb: c: d", "spec": "[]"})
	p.expect(".problem .badge", "✕ malformed_body")
	p.await(".result[inert]")
	p.click(".problem")
	p.expectCaret("source: : d")

	p.fill(map[string]string{"source": "a: 1", "spec": "- fromFieldPath: a\n- {fromFieldPath: a, toFeildPath: b}"})
	p.click(".problem")
	p.expectCaret("spec: toFeildPath: b}")

	p.openExample("required-blocks")
	p.expect(".step[aria-expanded=true] .badge", "‖ blocked")
	p.expect(".diff")
}

func runsEveryExample(p playground) {
	for tabName, route := range map[string]string{"Patch": "/v1/patch", "Composition": "/v1/render"} {
		p.choose(".tab[data-name=" + tabName + "]")
		for _, example := range examples.All() {
			if !strings.HasPrefix(example.Path, route) {
				continue
			}
			p.openExample(example.Name)
			p.expect(".description", example.Description)
			if len(p.texts(bench+":is(.step, .diff)")) == 0 {
				p.t.Errorf("%s shows neither a step nor a result: %q", example.Name, p.texts(bench+".trace"))
			}
		}
	}
}

func keepsDigits(p playground) {
	p.fill(map[string]string{"source": "id: 12345678901234567891", "target": "b: 9007199254740993\n\"80\":\n  value: \"},\"\n", "spec": "- fromFieldPath: id"})
	p.expect(".stage .value", "12345678901234567891", "12345678901234567891")
	p.expect(".diff .line", "b: 9007199254740993", `"80":`, `value: "},"`, "id: 12345678901234567891")
	p.choose("input[name=json]")
	p.expect(".diff .added", `"id": 12345678901234567891`)
}

func keepsMarkupAsText(p playground) {
	const markup = "<img src=x onerror=alert(1)><script>alert(1)</script>"
	withMarkup := strings.NewReplacer("MARKUP", markup).Replace
	p.fill(map[string]string{"source": withMarkup("MARKUP: MARKUP"), "spec": withMarkup("- {name: MARKUP, fromFieldPath: MARKUP}\n- fromFieldPath: MARKUPs")})
	p.choose(".step")
	p.expect(".diff .added", markup+": "+markup)
	p.expect(".stage.read .value", `"`+markup+`"`)
	p.expect(".route b", markup)

	p.choose(".tab[data-name=Composition]")
	p.fill(map[string]string{"composite": smallXR, "composition": compositionOf(withMarkup(
		"{name: MARKUP, base: {apiVersion: v1, kind: K}, patches: [{fromFieldPath: MARKUP, policy: {fromFieldPath: Required}}]}"))})
	p.expect(".resource b", markup)
	p.expect(".waiting", "waits for "+markup)
	if p.has("main img, main script") {
		p.t.Error("a document became elements")
	}
}

func worksByKeyboard(p playground) {
	var stops []string
	want := []string{
		"tab", "examples", "a", "clear", "share", "copy", "secrets", "strict",
		"tab", "link", "source", "tab", "link", "spec", "tab", "link", "target",
		"problem", "step", "tab", "json", "code", "link", "link",
	}
	for range want {
		p.press(kb.Tab)
		stops = append(stops, evaluate[string](p.tab, `({activeElement: e} = document) => e.name || e.id || e.classList[0] || e.localName`))
	}
	if !slices.Equal(stops, want) {
		p.t.Errorf("Tab stops at\n%q, want\n%q", stops, want)
	}
	p.focus(".step[aria-expanded=true]")
	p.press(kb.ArrowDown)
	p.expect(".step:focus[aria-expanded=true] .number", "2")
	p.focus("#modes .tab")
	p.press(kb.ArrowRight)
	p.settle()
	p.await(".composition:not([hidden])")
}

func fitsDarkAndNarrow(p playground) {
	for scheme, want := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(23, 26, 35)"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		command(p.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		if got := evaluate[string](p.tab, `() => getComputedStyle(document.querySelector('.panel')).backgroundColor`); got != want {
			p.t.Errorf("a %s panel is %s", scheme, got)
		}
	}
	p.resize(360, 740)
	for _, tabName := range []string{"Patch", "Composition"} {
		p.choose(".tab[data-name=" + tabName + "]")
		if excess := evaluate[int](p.tab, `({documentElement: e} = document) => e.scrollWidth - e.clientWidth`); excess > 0 {
			p.t.Errorf("%s is %d pixels too wide", tabName, excess)
		}
		if flaws := evaluate[[]string](p.tab, findUnreadable, bench+":is(.tab, .open button)"); len(flaws) > 0 {
			p.t.Errorf("in %s: %q", tabName, flaws)
		}
		p.openExample(tabName) // the one with empty editors
		if height := evaluate[int](p.tab, `(selector) => document.querySelector(selector).clientHeight`, bench+"textarea"); height < 90 {
			p.t.Errorf("an empty editor of %s is %d pixels high, which cuts off its hint", tabName, height)
		}
	}
}

// dropsAStaleRun serves the page under a prefix, through a proxy that never answers a run whose source is "slow".
func dropsAStaleRun(browser context.Context, t *testing.T, serverURL string) {
	upstream, _ := url.Parse(serverURL)
	held, dropped := make(chan struct{}), make(chan struct{})
	proxy := httptest.NewServer(http.StripPrefix("/prefix", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path == "/v1/patch" && bytes.Contains(body, []byte("slow")) {
			close(held)
			<-r.Context().Done()
			close(dropped)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
	})))
	t.Cleanup(proxy.Close)
	await := func(event chan struct{}, what string) {
		select {
		case <-event:
		case <-time.After(20 * time.Second):
			t.Fatalf("the slow run was never %s", what)
		}
	}
	p := openPlayground(browser, t, proxy.URL+"/prefix")
	p.paste("source", "speed: slow")
	await(held, "sent")
	p.fill(map[string]string{"source": "speed: quick", "spec": "- fromFieldPath: speed"})
	await(dropped, "dropped")
	p.expect(".diff .added", "speed: quick")
}

const browserToken = "a-token-for-the-browser-tests"

func asksForAToken(p playground) {
	p.expect(".problem .badge", "✕ unauthorized")
	p.click("#token")
	p.press("wrong" + kb.Enter)
	p.settle()
	p.expect("#token-form:has(#token:focus) #token-fault", "That token is wrong: the server refused it.")
	command(p.tab, input.InsertText, input.InsertTextParams{Text: "“" + browserToken + "”"})
	p.press(kb.Enter)
	p.expect("#token-form:has(#token:focus) #token-fault", "That token is wrong: it holds a curly quote or another character that is not plain ASCII.")
	p.press(browserToken + kb.Enter)
	p.settle()
	p.expect("#token-form")
	p.expectMarks("source: spec: <no spec.regoin>", "spec: - fromFieldPath: spec.regoin <warning>")
	p.paste("environment", "draft: 1")
	p.settle()
	if kept := p.stored(); !strings.Contains(kept, "draft: 1") || strings.Contains(kept, browserToken) {
		p.t.Errorf("the page stored %s", kept)
	}
	shared := evaluate[string](p.tab, `async (link) => JSON.stringify(await (await import('./playground/links.js')).readLink(new URL(link).hash))`, p.copyWith("#share"))
	if !strings.Contains(shared, "draft: 1") || strings.Contains(shared, browserToken) {
		p.t.Errorf("the link holds %s", shared)
	}
	copied := p.copyAsCurl()
	if reply := runInShell(p.t, "sh", copied, "PATCHBAY_TOKEN="+browserToken); strings.Contains(copied, browserToken) || !strings.HasPrefix(reply, `{"target"`) {
		p.t.Errorf("%s\ngave %s", copied, reply)
	}
}
