//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestKptRunsTheManualsCommands(t *testing.T) {
	if _, err := exec.LookPath("kpt"); err != nil {
		t.Skip("kpt is not on PATH")
	}
	t.Setenv("PATH", filepath.Dir(buildProgram(t, "cmd/patchbay"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	page, err := os.ReadFile("../docs/krm.md")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../examples/files/kustomize")); err != nil {
		t.Fatal(err)
	}
	for _, line := range regexp.MustCompile(`(?m)^kpt fn eval --exec .*`).FindAllString(string(page), -1) {
		shell := exec.CommandContext(t.Context(), "bash", "-c", line)
		shell.Dir = folder
		if output, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
	}
	deployment := documenttest.ParseFile(t, filepath.Join(folder, "resources.yaml"))[1]
	documenttest.AssertEqual(t, deployment.Get("metadata"), "{name: shop, namespace: dev}")
	documenttest.AssertEqual(t, deployment.Dig("spec", "replicas"), "3")
}
