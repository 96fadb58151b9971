//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"testing"
)

func TestGeneratedTypeScriptClientsCompileAndCallTheServer(t *testing.T) {
	url := startServer(t, nil, "--spec-dir", "../examples/specs").URL
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/typescript")); err != nil {
		t.Fatal(err)
	}
	run := func(name string, args ...string) string {
		command := exec.CommandContext(t.Context(), name, args...)
		command.Dir = folder
		printed, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %v: %v\n%s", name, args, err, printed)
		}
		return string(printed)
	}
	run("npm", "ci", "--ignore-scripts", "--no-audit", "--prefer-offline")
	run("node_modules/.bin/openapi-typescript", url+"/openapi.yaml", "-o", "general-api.ts")
	run("node_modules/.bin/openapi-typescript", url+"/v1/specs/openapi.json", "-o", "specs-api.ts")
	run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "general.ts", "specs.ts")

	got := run("node", "--input-type=module", "-e", `
		import { callGeneral } from "./general.js";
		import { callSpecs } from "./specs.js";
		console.log(JSON.stringify([await callGeneral(process.argv[1]), await callSpecs(process.argv[1])]));`, url)
	const want = `[{"spec":{"tier":"gold","containers":[{"name":"app","image":"shop:2"}],"region":"eu"}},[190,[38,"schema_violation"],"web"]]` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
