//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"
)

// driver is what a test can do to a page in any browser.
type driver interface {
	// evaluate awaits a JavaScript expression that gives a string.
	evaluate(expression string) (string, error)
	navigate(url string) error
	resize(width, height int64) error
	click(selector string) error
	// press takes text, and the keys of chromedp's package kb.
	press(keys string) error
	// shortcut presses Control and a key, for an action such as "paste".
	shortcut(key, action string) error
	upload(selector string, paths []string) error
	saveDownloadsIn(folder string) error
}

// tab is one page in a browser.
type tab struct {
	t      *testing.T
	driver driver
}

func (p *tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// evaluate calls a JavaScript function in the page.
func evaluate[Result any](p *tab, function string, args ...string) Result {
	p.t.Helper()
	list, _ := json.Marshal(append([]string{}, args...))
	text, err := p.driver.evaluate(fmt.Sprintf("Promise.resolve((%s)(...%s)).then((result) => JSON.stringify(result ?? null))", function, list))
	if err != nil {
		p.t.Fatalf("%s: %v", function, err)
	}
	var result Result
	p.must(json.Unmarshal([]byte(text), &result))
	return result
}

func (p *tab) navigate(url string) {
	p.t.Helper()
	p.must(p.driver.navigate(url))
}

func (p *tab) resize(width, height int64) {
	p.t.Helper()
	p.must(p.driver.resize(width, height))
}

func (p *tab) focus(selector string) {
	p.t.Helper()
	evaluate[any](p, `(selector) => document.querySelector(selector).focus()`, selector)
}

func (p *tab) upload(selector string, paths ...string) {
	p.t.Helper()
	p.must(p.driver.upload(selector, paths))
}

// await waits until a selector matches.
func (p *tab) await(selector string) {
	p.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !p.has(selector); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("nothing came to match %s in:\n%s", selector, p.texts("body"))
		}
	}
}

func (p *tab) has(selector string) bool {
	p.t.Helper()
	return evaluate[bool](p, `(selector) => document.querySelector(selector) !== null`, selector)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.await(selector)
	p.must(p.driver.click(selector))
}

func (p *tab) press(keys string) {
	p.t.Helper()
	p.must(p.driver.press(keys))
}

// texts returns what each visible match of a selector says, with its white space collapsed.
func (p *tab) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, `(selector) => [...document.querySelectorAll(selector)]
		.filter((match) => match.checkVisibility()).map((match) => match.innerText.replace(/\s+/g, ' ').trim())`, selector)
}

func (p *tab) expect(selector string, want ...string) {
	p.t.Helper()
	if got := p.texts(selector); !slices.Equal(got, want) {
		p.t.Errorf("%s\ngot  %q\nwant %q", selector, got, want)
	}
}
