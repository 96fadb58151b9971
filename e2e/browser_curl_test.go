//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp/kb"
)

func runInShell(t *testing.T, shell, script string, env ...string) string {
	t.Helper()
	process := exec.CommandContext(t.Context(), shell, tempFile(t, script))
	process.Dir, process.Env = t.TempDir(), append(os.Environ(), env...)
	output, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%.500s", shell, err, output)
	}
	return string(output)
}

func copiesAsCurl(p playground) {
	const awkward = "it's \"quoted\" $HOME $(echo no) `echo no` \\ \\n \\c %s !! ;type=text/html\n'\n\n--patchbay\n@file\ttab é 🙂\n"
	for name, text := range map[string]string{"awkward": awkward, "longer than an argument": awkward + strings.Repeat("long ", 30_000) + "\n"} {
		p.fill(map[string]string{
			"source": "text: |\n  " + strings.ReplaceAll(text, "\n", "\n  "),
			"target": "---\n# --patchbay--\n{}",
			"spec":   "- fromFieldPath: text",
		})
		expectCommandToCopy(p, name, text)
	}
	p.fill(map[string]string{"source": "{\"text\": \"\x7f1\"}", "spec": "- fromFieldPath: text"})
	expectCommandToCopy(p, "a control character", "\x7f1")
}

func expectCommandToCopy(p playground, name, want string) {
	p.t.Helper()
	copied := p.copyAsCurl()
	if strings.Contains(copied, "\x7f") {
		p.t.Errorf("%s: the command holds a control character", name)
	}
	for _, shell := range []string{"sh", "bash"} {
		var reply struct{ Target struct{ Text string } }
		output := runInShell(p.t, shell, copied)
		if err := json.Unmarshal([]byte(output), &reply); err != nil || reply.Target.Text != want {
			p.t.Errorf("%s, in %s: %.500s\ngave %.500s", name, shell, copied, output)
		}
	}
}

func showsTheCommand(p playground) {
	p.choose(bench + "input[name=strict]")
	p.allowClipboard(browser.PermissionSettingDenied)
	p.click("#copy")
	p.await("dialog[open]")
	shown := evaluate[string](p.tab, `({activeElement: e} = document) => e.value.slice(e.selectionStart, e.selectionEnd)`)
	if reply := runInShell(p.t, "sh", shown); !strings.Contains(reply, `"code":"strict_warning"`) {
		p.t.Errorf("%s\ngave %s", shown, reply)
	}
	p.press(kb.Escape)
	p.await("dialog:not([open])")
}
