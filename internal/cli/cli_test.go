package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/cli"
)

// testCase is one run of the program, in a copy of examples/files. In what it must print, `...` on a line of
// its own stands for any lines.
type testCase struct {
	Args     string // split at spaces
	Files    map[string]string
	Env      map[string]string
	Stdin    string
	Terminal bool

	Stdout, Stderr string
	Exit           int
	After          map[string]string // the text of files afterwards
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c testCase) { c.run(t) })
}

func (c testCase) run(t *testing.T) {
	c.prepare(t)
	var stdout, stderr strings.Builder
	exit := cli.Program{
		Stdin:  strings.NewReader(c.Stdin),
		Stdout: cli.Stream{Writer: &stdout, Terminal: c.Terminal},
		Stderr: cli.Stream{Writer: &stderr, Terminal: c.Terminal},
	}.Run(strings.Fields(c.Args))
	if exit != c.Exit {
		t.Errorf("exit code %d, want %d", exit, c.Exit)
	}
	compare(t, "stdout", stdout.String(), c.Stdout)
	compare(t, "stderr", stderr.String(), c.Stderr)
	for name, want := range c.After {
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}

func (c testCase) prepare(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS("../../examples/files"))
	t.Chdir(dir)
	for name, text := range c.Files {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "xterm")
	for name, value := range c.Env {
		t.Setenv(name, value)
	}
}

func compare(t *testing.T, stream, got, want string) {
	t.Helper()
	pattern := ""
	for line := range strings.Lines(want) {
		if line == "...\n" {
			pattern += `(.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		t.Errorf("%s:\n%s\nwant:\n%s", stream, got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAResultThatCannotBeWrittenIsAFailure(t *testing.T) {
	var stderr strings.Builder
	program := cli.Program{Stdin: strings.NewReader("[]"), Stdout: cli.Stream{Writer: fullDisk{}}, Stderr: cli.Stream{Writer: &stderr}}
	if exit := program.Run([]string{"patch", "--spec", "-"}); exit != 1 || stderr.String() != "patchbay: no space left\n" {
		t.Errorf("exit code %d, stderr %q", exit, &stderr)
	}
}

func TestHelpGivesDefaultsAndTheFormsOfAnAddress(t *testing.T) {
	var stdout strings.Builder
	cli.Program{Stdout: cli.Stream{Writer: &stdout}, Stderr: cli.Stream{Writer: &stdout}}.Run([]string{"diff", "--help"})
	help := strings.Join(strings.Fields(stdout.String()), " ")
	for _, want := range []string{"Composition. The default is 1000.", "json. The default is text.", "HOST:PORT, unix:PATH or exec:COMMAND"} {
		if !strings.Contains(help, want) {
			t.Errorf("the help lacks %q:\n%s", want, &stdout)
		}
	}
}

func TestOnlyTheLongHelpListsTheLimits(t *testing.T) {
	for flag, want := range map[string]bool{"-h": false, "--help": true} {
		var stdout strings.Builder
		cli.Program{Stdout: cli.Stream{Writer: &stdout}, Stderr: cli.Stream{Writer: &stdout}}.Run([]string{"patch", flag})
		if help := stdout.String(); strings.Contains(help, "--max-items") != want || !strings.Contains(help, "--in-place") {
			t.Errorf("%s prints:\n%s", flag, help)
		}
	}
}
