//go:build e2e

package e2e

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// playground is a tab that shows the playground. Each of its actions waits for the page to catch up.
type playground struct{ *tab }

const bench = ".bench:not([hidden]) "

func openPlayground(browser context.Context, t *testing.T, url string) playground {
	t.Helper()
	p := playground{openTab(browser, t, url, "/")}
	p.settle()
	return p
}

func (p playground) settle() {
	p.t.Helper()
	p.await(`body:not(:has([aria-busy=true])) .bench[aria-busy=false]`)
}

func (p playground) choose(selector string) {
	p.t.Helper()
	p.click(selector)
	p.settle()
}

func (p playground) openExample(name string) {
	p.t.Helper()
	evaluate[bool](p.tab, `(name) => Object.assign(document.querySelector('#examples'), {value: name}).dispatchEvent(new Event('change'))`, name)
	p.settle()
}

// paste replaces the text of one editor, and does not wait.
func (p playground) paste(field, text string) {
	p.t.Helper()
	evaluate[bool](p.tab, `(selector, value) => Object.assign(document.querySelector(selector), {value}).dispatchEvent(new Event('input'))`,
		bench+"textarea[name="+field+"]", text)
}

// fill gives the editors these texts, and empties the others.
func (p playground) fill(texts map[string]string) {
	p.t.Helper()
	for _, field := range evaluate[[]string](p.tab, `(selector) => [...document.querySelectorAll(selector)].map(({name}) => name)`, bench+"textarea") {
		p.paste(field, texts[field])
	}
	p.settle()
}

// expectMarks checks the visible labels on lines, each as "editor: the line's text <label>".
func (p playground) expectMarks(want ...string) {
	p.t.Helper()
	got := evaluate[[]string](p.tab, `() => [...document.querySelectorAll('[data-label]')].filter((line) => line.checkVisibility()).map((line) =>
		(line.closest('.code').dataset.field ?? 'result') + ': ' + line.textContent.trim() + ' <' + line.dataset.label + '>')`)
	if !slices.Equal(got, want) {
		p.t.Errorf("marks\ngot  %q\nwant %q", got, want)
	}
}

// expectCaret checks which editor has the focus, and what follows the caret on its line.
func (p playground) expectCaret(want string) {
	p.t.Helper()
	got := evaluate[string](p.tab, `() => {
		const {name, value, selectionStart} = document.activeElement;
		return name + ': ' + value.slice(selectionStart).split('\n')[0];
	}`)
	if got != want {
		p.t.Errorf("the caret is at %q, want %q", got, want)
	}
}

// pasteByKeys pastes a text at the caret of an editor, by way of the clipboard.
func (p playground) pasteByKeys(field, text string) {
	p.t.Helper()
	p.choose(bench + ".tab[data-name=" + field + "]")
	p.allowClipboard(browser.PermissionSettingGranted)
	evaluate[any](p.tab, `(text) => navigator.clipboard.writeText(text)`, text)
	p.focus(bench + "textarea[name=" + field + "]")
	p.must(p.driver.shortcut("v", "paste"))
}

func (p playground) allowClipboard(setting browser.PermissionSetting) {
	p.t.Helper()
	if _, isFirefox := p.driver.(*firefoxTab); isFirefox {
		return // its preferences allow it
	}
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		params := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: setting}
		if _, err := chromedp.CallBrowser(p.chromium().ctx, browser.SetPermission, params); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p playground) copyAsCurl() string {
	p.t.Helper()
	return p.copyWith("#copy")
}

// copyWith clicks a button, and returns what it puts on the clipboard.
func (p playground) copyWith(selector string) string {
	p.t.Helper()
	p.allowClipboard(browser.PermissionSettingGranted)
	evaluate[bool](p.tab, `() => navigator.clipboard.writeText('').then(() => true)`)
	p.click(selector)
	return evaluate[string](p.tab, `async () => {
		for (;;) {
			const text = await navigator.clipboard.readText().catch(() => ''); // Firefox fails a read that a write overtakes
			if (text) return text;
		}
	}`)
}

// tempFile writes a file that lasts as long as the test.
func tempFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
