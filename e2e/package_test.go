//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const importingProgram = `package main

import (
	"context"
	"fmt"
	"log"

	"github.com/patchbay-dev/patchbay"
)

func main() {
	spec, err := patchbay.CompileSpec(context.Background(), patchbay.SpecConfig{Spec: patchbay.Text("[{fromFieldPath: a}]")})
	if err != nil {
		log.Fatal(err)
	}
	result, err := spec.Patch(context.Background(), patchbay.PatchRequest{Source: patchbay.Object{"a": 1}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Target)
}
`

func TestAModuleOutsideTheCheckoutBuildsAgainstThePackage(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "main.go"), []byte(importingProgram), 0o600); err != nil {
		t.Fatal(err)
	}
	goIn := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = folder
		command.Stderr = t.Output()
		output, err := command.Output()
		if err != nil {
			t.Fatalf("go %v: %v", args, err)
		}
		return string(output)
	}

	const module = "github.com/patchbay-dev/patchbay"
	goIn("mod", "init", "example.org/importer")
	goIn("mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+root)
	if got := goIn("run", "-mod=mod", "."); got != `{"a":1}` {
		t.Errorf("the program prints %s", got)
	}
}
