//go:build e2e

package e2e

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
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
	started, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(started); err != nil {
		t.Fatal(err)
	}
	return started
}

// chromiumTab drives a tab by the DevTools protocol, and notes what it asks for and what it logs.
type chromiumTab struct {
	ctx context.Context

	mu         sync.Mutex
	requests   []string
	complaints []string
}

// openTab opens a page in Chromium. Its test fails if it logs an error, breaks its policy, or asks another origin for anything.
func openTab(chromium context.Context, t *testing.T, origin, path string) *tab {
	t.Helper()
	c := &chromiumTab{}
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithListener(c.note))
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	c.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		cancel()
		c.checkConduct(t, origin)
	})
	p := &tab{t: t, driver: c}
	command(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	// The tabs of one browser share their storage.
	command(p, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "local_storage"})
	p.resize(1440, 900)
	p.navigate(origin + path)
	return p
}

func (c *chromiumTab) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c *chromiumTab) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c *chromiumTab) resize(width, height int64) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(width, height))
}

func (c *chromiumTab) click(selector string) error {
	return chromedp.Do(c.ctx, chromedp.Click(chromedp.CSS(selector)))
}

func (c *chromiumTab) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c *chromiumTab) shortcut(key, action string) error {
	// Headless Chromium binds no keys to editing, so the event names its action.
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Commands: []string{action}})
	return err
}

func (c *chromiumTab) upload(selector string, paths []string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

func (c *chromiumTab) saveDownloadsIn(folder string) error {
	_, err := chromedp.CallBrowser(c.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	return err
}

func (c *chromiumTab) note(event any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		c.requests = append(c.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		c.complaints = append(c.complaints, fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			c.complaints = append(c.complaints, "console.error: "+string(e.Args[0].Value))
		}
	case *log.EventEntryAdded:
		// The browser logs every 4xx, though a refusal of what the user typed is a normal reply.
		refusal := e.Entry.Source == "network" && (strings.Contains(e.Entry.URL, "/v1/") || strings.HasSuffix(e.Entry.URL, "/changes") ||
			strings.Contains(e.Entry.Text, "401"))
		if e.Entry.Level == "error" && !refusal {
			c.complaints = append(c.complaints, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

func (c *chromiumTab) requested() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.requests)
}

func (c *chromiumTab) checkConduct(t *testing.T, origin string) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, complaint := range c.complaints {
		t.Errorf("the browser logged: %s", complaint)
	}
	if len(c.requests) == 0 {
		t.Error("no request was seen, not even the page's own")
	}
	for _, url := range c.requests {
		if !strings.HasPrefix(url, origin+"/") && !strings.HasPrefix(url, "data:") {
			t.Errorf("the page asked for %s", url)
		}
	}
}

// chromium is for what a test can do only in that browser.
func (p *tab) chromium() *chromiumTab {
	p.t.Helper()
	c, isChromium := p.driver.(*chromiumTab)
	if !isChromium {
		p.t.Fatal("this test needs Chromium")
	}
	return c
}

func command[Params, Result any](p *tab, method cdp.Command[Params, Result], params Params) {
	p.t.Helper()
	if _, err := chromedp.Call(p.chromium().ctx, method, params); err != nil {
		p.t.Fatal(err)
	}
}
