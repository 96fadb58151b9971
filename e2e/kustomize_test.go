//go:build e2e

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestKustomizeRunsTheFunction(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(buildProgram(t, "cmd/patchbay"))+string(os.PathListSeparator)+os.Getenv("PATH"))

	t.Run("both kinds of function config change the resources", func(t *testing.T) {
		stdout, stderr, err := kustomizeExample(t, strings.NewReplacer())
		resources, _ := documenttest.Reader().Values(stdout)
		if err != nil || stderr != "" || len(resources) != 2 {
			t.Fatalf("%v\n%s%s", err, stdout, stderr)
		}
		documenttest.AssertEqual(t, resources[1].Get("metadata"), "name: shop")
		documenttest.AssertEqual(t, resources[1].Dig("spec", "replicas"), "3")
		documenttest.AssertEqual(t, resources[1].Dig("spec", "template", "spec", "containers"), "[{name: app, image: 'mirror.example/shop:1.4.0'}]")
	})

	t.Run("a failure stops the build and says why", func(t *testing.T) {
		stdout, stderr, err := kustomizeExample(t, strings.NewReplacer("data.replicas", "data.replicsa"))
		if err == nil || stdout != "" || !strings.Contains(stderr, "Deployment/shop: near_miss: the source has no data.replicsa; did you mean data.replicas?") {
			t.Errorf("%v\n%s%s", err, stdout, stderr)
		}
	})
}

// kustomizeExample builds a copy of the example, with its Patch edited.
func kustomizeExample(t *testing.T, edit *strings.Replacer) (stdout, stderr string, err error) {
	dir := t.TempDir()
	patch := filepath.Join(dir, "copy-replicas.yaml")
	copyErr := os.CopyFS(dir, os.DirFS("../examples/files/kustomize"))
	text, readErr := os.ReadFile(patch)
	if err := errors.Join(copyErr, readErr, os.WriteFile(patch, []byte(edit.Replace(string(text))), 0o600)); err != nil {
		t.Fatal(err)
	}
	var out, errOut strings.Builder
	command := exec.CommandContext(t.Context(), "kustomize", "build", "--enable-alpha-plugins", "--enable-exec", dir)
	command.Stdout = &out
	command.Stderr = &errOut
	err = command.Run()
	return out.String(), errOut.String(), err
}
