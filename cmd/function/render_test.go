package main

import (
	"os"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/cli"
)

func TestARenderThroughTheFunctionEqualsTheBuiltInOne(t *testing.T) {
	t.Chdir("../../examples/files")
	t.Setenv(beTheFunction, "1")
	render := func(args string) string {
		var stdout, stderr strings.Builder
		program := cli.Program{Stdout: cli.Stream{Writer: &stdout}, Stderr: cli.Stream{Writer: &stderr}}
		if exit := program.Run(strings.Fields("render -x -c " + args)); exit != 0 {
			t.Fatalf("%s: %s", args, &stderr)
		}
		return stdout.String()
	}
	recordings := t.TempDir()
	for args, name := range map[string]string{
		"bucket/xr.yaml bucket/composition.yaml":                         "function-patch-and-transform",
		"bucket/xr.yaml bucket/composition.yaml -o bucket/observed.yaml": "function-patch-and-transform",
		"template/xr.yaml template/composition.yaml":                     "function-go-templating",
	} {
		want := render(args)
		outside := args + " --function " + name + "=exec:" + os.Args[0]
		for _, way := range []string{" --record ", " --replay "} {
			if got := render(outside + way + recordings); got != want {
				t.Errorf("%s%s:\n%s\nwant:\n%s", outside, way, got, want)
			}
		}
	}
	if saved, _ := os.ReadDir(recordings); len(saved) != 3 {
		t.Errorf("the function answered %d calls", len(saved))
	}
}
