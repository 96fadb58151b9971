//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/net/websocket"
)

// object is a JSON object of the WebDriver BiDi protocol.
type object = map[string]any

var firefoxPreferences = object{
	// Nothing in the background may use the network. The tests name their server by address, so they need no DNS.
	"network.dns.disabled":                       true,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"network.trr.mode":                           5, // no DNS over HTTPS
	"app.normandy.enabled":                       false,
	"app.update.disabledForTesting":              true,
	"browser.newtabpage.enabled":                 false,
	"browser.region.network.url":                 "",
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"dom.push.connection.enabled":                false,
	"extensions.getAddons.cache.enabled":         false,
	"extensions.systemAddon.update.enabled":      false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",

	// A test may read the clipboard, and a download opens no panel that would take the focus.
	"dom.events.testing.asyncClipboard": true,
	"browser.download.alwaysOpenPanel":  false,
}

// firefox is a running Firefox, driven by WebDriver BiDi. It takes one command at a time.
type firefox struct {
	socket     *websocket.Conn
	lastID     int
	complaints []string // the errors that pages have logged
}

// startFirefox runs the program in $FIREFOX, or else firefox, until the test ends.
func startFirefox(t *testing.T) *firefox {
	t.Helper()
	const origin = "http://127.0.0.1" // the package websocket always sends one
	program, err := exec.LookPath(cmp.Or(os.Getenv("FIREFOX"), "firefox"))
	if err != nil {
		t.Fatalf("put firefox on PATH, or name it in FIREFOX: %v", err)
	}
	profile := newFirefoxProfile(t)
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	// A release of Firefox ignores services.settings.server without the second variable.
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	process := watch(t, command)
	_, address, _ := strings.Cut(process.awaitLog(t, "WebDriver BiDi listening on ", 1), " on ")

	f := &firefox{}
	if f.socket, err = websocket.Dial(address+"/session", "", origin); err != nil {
		t.Fatal(err)
	}
	// The profile can be removed only once Firefox has stopped writing to it.
	t.Cleanup(func() {
		if f.call("browser.close", object{}, nil) != nil {
			_ = command.Process.Kill()
		}
		_ = f.socket.Close()
		_ = command.Wait()
	})
	if err := f.call("session.new", object{"capabilities": object{}}, nil); err != nil {
		t.Fatal(err)
	}
	if err := f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil); err != nil {
		t.Fatal(err)
	}
	return f
}

func newFirefoxProfile(t *testing.T) string {
	t.Helper()
	var script []byte
	for name, value := range firefoxPreferences {
		script = fmt.Appendf(script, "user_pref(%q, %#v);\n", name, value)
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), script, 0o600); err != nil {
		t.Fatal(err)
	}
	return profile
}

// call sends a command, and decodes its result unless that is nil. Events are read while it waits.
func (f *firefox) call(method string, params object, result any) error {
	f.lastID++
	_ = f.socket.SetDeadline(time.Now().Add(time.Minute))
	if err := websocket.JSON.Send(f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var received struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		if err := websocket.JSON.Receive(f.socket, &received); err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		switch {
		case received.Params.Level == "error":
			f.complaints = append(f.complaints, received.Params.Text)
		case received.ID != f.lastID:
			continue
		case received.Error != "":
			return fmt.Errorf("%s: %s: %s", method, received.Error, received.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(received.Result, result)
		}
	}
}

// openTab opens a page with a storage of its own. Its test fails if it logs an error.
func (f *firefox) openTab(t *testing.T, url string) *tab {
	t.Helper()
	opened := &firefoxTab{browser: f}
	p := &tab{t: t, driver: opened}
	var user struct{ UserContext string }
	p.must(f.call("browser.createUserContext", object{}, &user))
	t.Cleanup(func() {
		p.must(f.call("browser.removeUserContext", object{"userContext": user.UserContext}, nil))
		for _, complaint := range f.complaints {
			t.Errorf("the browser logged: %s", complaint)
		}
		f.complaints = nil
	})
	var created struct{ Context string }
	p.must(f.call("browsingContext.create", object{"type": "tab", "userContext": user.UserContext}, &created))
	opened.context, opened.userContext = created.Context, user.UserContext
	p.resize(1440, 900)
	p.navigate(url)
	return p
}

type firefoxTab struct {
	browser              *firefox
	context, userContext string
}

// remoteValue is a string, or a reference to an element.
type remoteValue struct {
	Value    any
	SharedID string
}

func (f *firefoxTab) run(expression string) (remoteValue, error) {
	var outcome struct {
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}
	params := object{"expression": expression, "target": object{"context": f.context}, "awaitPromise": true}
	if err := f.browser.call("script.evaluate", params, &outcome); err != nil {
		return remoteValue{}, err
	}
	if thrown := outcome.ExceptionDetails.Text; thrown != "" {
		return remoteValue{}, errors.New(thrown)
	}
	return outcome.Result, nil
}

func (f *firefoxTab) evaluate(expression string) (string, error) {
	result, err := f.run(expression)
	text, _ := result.Value.(string)
	return text, err
}

// reach scrolls to an element, and returns a reference to it.
func (f *firefoxTab) reach(selector string) (object, error) {
	found, err := f.run(fmt.Sprintf(`{
		const found = document.querySelector(%q);
		found.scrollIntoView({block: 'nearest'});
		found;
	}`, selector))
	return object{"sharedId": found.SharedID}, err
}

func (f *firefoxTab) navigate(url string) error {
	return f.browser.call("browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"}, nil)
}

func (f *firefoxTab) resize(width, height int64) error {
	return f.browser.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": width, "height": height}}, nil)
}

func (f *firefoxTab) perform(device string, actions ...object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.browser.call("input.performActions", object{"context": f.context, "actions": []object{source}}, nil)
}

func (f *firefoxTab) click(selector string) error {
	element, err := f.reach(selector)
	if err != nil {
		return err
	}
	return f.perform("pointer",
		object{"type": "pointerMove", "x": 0, "y": 0, "origin": object{"type": "element", "element": element}},
		object{"type": "pointerDown", "button": 0},
		object{"type": "pointerUp", "button": 0})
}

// WebDriver has codes of its own for the keys that type nothing.
const webDriverControl = "\ue009"

var webDriverKeys = strings.NewReplacer(kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006",
	kb.End, "\ue010", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015")

func keyDown(key string) object { return object{"type": "keyDown", "value": key} }

func keyUp(key string) object { return object{"type": "keyUp", "value": key} }

func (f *firefoxTab) press(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, keyDown(string(key)), keyUp(string(key)))
	}
	return f.perform("key", actions...)
}

func (f *firefoxTab) shortcut(key, _ string) error {
	return f.perform("key", keyDown(webDriverControl), keyDown(key), keyUp(key), keyUp(webDriverControl))
}

func (f *firefoxTab) upload(selector string, paths []string) error {
	element, err := f.reach(selector)
	if err != nil {
		return err
	}
	return f.browser.call("input.setFiles", object{"context": f.context, "element": element, "files": paths}, nil)
}

func (f *firefoxTab) saveDownloadsIn(folder string) error {
	behavior := object{"type": "allowed", "destinationFolder": folder}
	return f.browser.call("browser.setDownloadBehavior", object{"downloadBehavior": behavior, "userContexts": []string{f.userContext}}, nil)
}
