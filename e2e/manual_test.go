//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// manual runs the ```console blocks of the docs: each `$ ` line, with its continuation lines, is a command,
// and the lines after it are what it prints. A line of three dots stands for any lines.
type manual struct {
	root, programs string
	server         *server
}

var (
	consoleBlock   = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	commandInBlock = regexp.MustCompile(`(?m)^\$ ((?:.*[\\|]\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)
	defaultAddress = regexp.MustCompile(`(http://)?(localhost|127\.0\.0\.1):8080`)
)

func (m manual) run(t *testing.T, page string) (ran int) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(m.root, page))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
		for _, match := range commandInBlock.FindAllStringSubmatch(block[1], -1) {
			shell := exec.CommandContext(t.Context(), "bash", "-c", defaultAddress.ReplaceAllString(match[1], m.server.URL))
			shell.Dir = m.root
			shell.Env = append(os.Environ(), "PATH="+m.programs+string(os.PathListSeparator)+os.Getenv("PATH"))
			got, _ := shell.CombinedOutput() // some commands are there to show a failure
			want := strings.ReplaceAll(regexp.QuoteMeta("\n"+match[2]), "\n"+`\.\.\.`+"\n", "\n(?:.*\n)*")
			ran++
			if !regexp.MustCompile("^" + want + "$").MatchString("\n" + string(got)) {
				t.Errorf("%s: $ %s\ngot:\n%s\nwant:\n%s", page, match[1], got, match[2])
			}
		}
	}
	return ran
}

func TestTheCommandsInTheManualDoWhatItSays(t *testing.T) {
	root, _ := filepath.Abs("..")
	// Done first so that any download stays out of the output of the manual's command for the generated client.
	runIn(t, "examples/client", "go", "mod", "download")
	m := manual{root: root, programs: filepath.Dir(buildProgram(t, "cmd/patchbay")), server: startServer(t, nil, "--spec-dir", "../examples/specs")}
	pages, _ := filepath.Glob("../docs/*.md")
	ran := m.run(t, "README.md")
	for _, page := range pages {
		ran += m.run(t, filepath.Join("docs", filepath.Base(page)))
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}
