//go:build e2e

package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// startBrowser runs the program in $CHROMIUM, or else chromium, until the test ends.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("put chromium on PATH, or name a browser in CHROMIUM: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is one page in a browser. Its test fails if it logs an error, breaks its policy, or asks another origin for anything.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu         sync.Mutex
	requests   []string
	complaints []string
}

func openTab(browser context.Context, t *testing.T, origin, path string) *tab {
	t.Helper()
	p := &tab{t: t}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(p.note))
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	p.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		cancel()
		p.checkConduct(origin)
	})
	command(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	// The tabs of one browser share their storage.
	command(p, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "local_storage"})
	p.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(origin+path))
	return p
}

func (p *tab) note(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		p.complaints = append(p.complaints, fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			p.complaints = append(p.complaints, "console.error: "+string(e.Args[0].Value))
		}
	case *log.EventEntryAdded:
		// The browser logs every 4xx, though a refusal of what the user typed is a normal reply.
		refusal := e.Entry.Source == "network" && (strings.Contains(e.Entry.URL, "/v1/") || strings.Contains(e.Entry.Text, "401"))
		if e.Entry.Level == "error" && !refusal {
			p.complaints = append(p.complaints, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

func (p *tab) requested() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

func (p *tab) checkConduct(origin string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, complaint := range p.complaints {
		p.t.Errorf("the browser logged: %s", complaint)
	}
	if len(p.requests) == 0 {
		p.t.Error("no request was seen, not even the page's own")
	}
	for _, url := range p.requests {
		if !strings.HasPrefix(url, origin+"/") && !strings.HasPrefix(url, "data:") {
			p.t.Errorf("the page asked for %s", url)
		}
	}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

func command[Params, Result any](p *tab, method cdp.Command[Params, Result], params Params) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, method, params); err != nil {
		p.t.Fatal(err)
	}
}

// evaluate calls a JavaScript function in the page.
func evaluate[Result any](p *tab, function string, args ...string) Result {
	p.t.Helper()
	list, _ := json.Marshal(append([]string{}, args...))
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[Result](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", function, err)
	}
	return result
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
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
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
