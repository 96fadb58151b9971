//go:build e2e

package e2e

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// awaitStored waits for another window's draft, which the browser passes on a moment later.
func (p playground) awaitStored(text string) {
	p.t.Helper()
	evaluate[any](p.tab, `async (text) => {
		while (!Object.values(localStorage).join().includes(text)) await new Promise((resume) => setTimeout(resume, 10));
	}`, text)
}

func keepsTwoWindowsApart(p playground) {
	other := openPlayground(p.chromium().ctx, p.t, p.origin())
	p.fill(map[string]string{"source": "by: first"})
	other.awaitStored("by: first")
	other.paste("source", "by: second")
	p.awaitStored("by: second")

	p.visit(p.origin())
	p.expectText("source", "by: first")
	p.expect("#news-text", "Another window has edits of its own. Undo brings them here.")

	other.paste("source", "by: second, later")
	p.awaitStored("by: second, later")
	p.paste("source", "by: first, later")
	p.choose(bench + ".restore")
	p.expectText("source", "by: second, later")
}

func marksALintError(p playground) {
	p.fill(map[string]string{
		"source":  "a: 1",
		"schemas": "source: {type: object, additionalProperties: false, properties: {a: {type: integer}}}",
		"spec":    "- fromFieldPath: a\n- fromFieldPath: undeclared",
	})
	p.expect(bench+"[data-label=error]", "- fromFieldPath: undeclared")
	p.expect(bench+".tally .tone-bad", "✕ 1 lint error")
}

func saysThatADraftIsNotKept(p playground) {
	evaluate[any](p.tab, `() => {
		const {setItem} = Storage.prototype;
		window.restoreStorage = () => void (Storage.prototype.setItem = setItem);
		Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); };
	}`)
	p.fill(map[string]string{"source": "a: 1"})
	p.expect(".description", "This browser would not keep the draft, so a reload would lose your edits.")
	evaluate[any](p.tab, `() => restoreStorage()`)
	p.fill(map[string]string{"source": "a: 2"})
	p.expect(".description", "Your edits are kept in this browser.")
}

func tellsOfAServerThatHangs(p playground) {
	evaluate[any](p.tab, `() => {
		const real = fetch;
		window.fetch = () => new Promise(() => {});
		window.restoreServer = () => void (window.fetch = real);
	}`)
	p.paste("spec", "- fromFieldPath: spec.size")
	p.await(bench + ".retry")
	p.expect(".problem .message", "The server has not answered yet. The page is still waiting.")
	evaluate[any](p.tab, `() => restoreServer()`)
	p.choose(bench + ".retry")
	p.expect(".diff .added", "size: large")
}

func sortsAStreamOnceThereIsAToken(p playground) {
	p.choose(".tab[data-name=Composition]")
	p.pasteStream(compositionOf(bucketNamed("bucket")), smallXR)
	p.click("#token")
	p.press(browserToken + kb.Enter)
	p.await("#news:not([hidden])")
	p.settle()
	p.expect(".resource b", "bucket")

	evaluate[any](p.tab, `() => {
		const real = fetch;
		window.fetch = (path, request) => real(path, {...request, headers: {Authorization: 'Bearer withdrawn'}});
	}`)
	p.focus(bench + "textarea[name=composite]")
	p.press("#")
	p.await("#token-form:not([hidden])")
	p.settle()
	p.expect("#token-fault", "The server no longer takes that token.")
	p.await("textarea[name=composite]:focus")
}

func fitsALowWindow(p playground) {
	p.resize(1366, 650)
	for _, tabName := range []string{"Patch", "Composition"} {
		p.choose(".tab[data-name=" + tabName + "]")
		p.choose(bench + ".step")
		for _, part := range []string{".step[aria-expanded=true]", ".stage:last-of-type", ".diff [data-mark]"} {
			p.expectInView(bench + part)
		}
		if lines := evaluate[int](p.tab, `(selector) => Math.floor(document.querySelector(selector).clientHeight / 19)`, bench+".diff"); lines < 9 {
			p.t.Errorf("the Result of %s has room for %d lines", strings.ToLower(tabName), lines)
		}
	}
}
