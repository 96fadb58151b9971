package cli_test

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/cli"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// projectCase runs in a folder that has two copies of testdata/platform: old, and p, which the case may change.
type projectCase struct {
	Before []string // commands that must succeed, run before any change; one that starts with git is git's
	Files  map[string]string
	Edits  [][]string // a file of p, a text in it, and what takes its place
	Remove []string
	In     string // the folder to run in
	Args   string
	Exit   int
	// The texts are looked for in both streams, and the pointers in the JSON on standard output.
	casetest.Expectation
	Written map[string][]string // files, and texts that each must hold afterwards
}

func TestProjects(t *testing.T) {
	platform, err := filepath.Abs("testdata/platform")
	if err != nil {
		t.Fatal(err)
	}
	casetest.Run(t, "testdata/projects/*.yaml", func(t *testing.T, c projectCase) {
		t.Chdir(t.TempDir())
		if err := errors.Join(os.CopyFS("old", os.DirFS(platform)), os.CopyFS("p", os.DirFS(platform))); err != nil {
			t.Fatal(err)
		}
		for _, command := range c.Before {
			runBefore(t, command)
		}
		c.change(t)
		t.Chdir(cmp.Or(c.In, "."))

		exit, stdout, stderr := runLine(c.Args)
		if exit != c.Exit {
			t.Errorf("exit code %d, want %d:\n%s%s", exit, c.Exit, stdout, stderr)
		}
		var printed document.Value
		if len(c.Expect)+len(c.Absent) > 0 {
			printed = documenttest.Parse(t, stdout)
		}
		c.Check(t, printed, stdout+stderr)
		for name, texts := range c.Written {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			casetest.Expectation{Contains: texts}.Check(t, document.Value{}, string(content))
		}
	})
}

func runLine(args string) (exit int, stdout, stderr string) {
	var out, errs strings.Builder
	exit = cli.Program{Stdout: cli.Stream{Writer: &out}, Stderr: cli.Stream{Writer: &errs}}.Run(strings.Fields(args))
	return exit, out.String(), errs.String()
}

func runBefore(t *testing.T, command string) {
	t.Helper()
	args, isGit := strings.CutPrefix(command, "git ")
	if !isGit {
		if exit, stdout, stderr := runLine(command); exit != 0 {
			t.Fatalf("%s: exit code %d:\n%s%s", command, exit, stdout, stderr)
		}
		return
	}
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := exec.CommandContext(t.Context(), "git", strings.Fields("-c user.name=test -c user.email=test@example.org "+args)...)
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", command, err, output)
	}
}

func (c projectCase) change(t *testing.T) {
	t.Helper()
	var errs []error
	for name, text := range c.Files {
		errs = append(errs, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
	}
	for _, edit := range c.Edits {
		replaceIn(t, filepath.Join("p", edit[0]), edit[1], edit[2])
	}
	for _, name := range c.Remove {
		errs = append(errs, os.RemoveAll(name))
	}
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func replaceIn(t *testing.T, name, before, after string) {
	t.Helper()
	content, err := os.ReadFile(name)
	if !strings.Contains(string(content), before) {
		t.Fatalf("%s lacks %q: %v", name, before, err)
	}
	if err := os.WriteFile(name, []byte(strings.Replace(string(content), before, after, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}
