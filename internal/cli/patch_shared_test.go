package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/cli"
)

// Files are patched on every core at once, from the same inputs. Those are large, so that their first uses overlap.
func TestFilesPatchedAtOnceEachGetWhatOneGetsAlone(t *testing.T) {
	const targets, keys = 4, 1500
	var members []string
	var yaml strings.Builder
	for i := range keys {
		members = append(members, fmt.Sprintf(`"k%d":{"a":[%[1]d,{"b":%[1]d}]}`, i))
		fmt.Fprintf(&yaml, "k%d:\n  a:\n    - %[1]d # why\n", i)
	}
	json := "{" + strings.Join(members, ",") + "}"
	files := map[string]string{"empty.yaml": "{}", "wide.yaml": yaml.String(), "wide.json": json}
	for i := range targets {
		files[fmt.Sprintf("apps/%d.yaml", i)] = "own: 1\n"
	}
	testCase{Files: files}.prepare(t)

	for name, edit := range map[string]string{
		"a JSON value":    "--set-json x=" + json,
		"a merge of YAML": "--merge wide.yaml --base empty.yaml",
		"a merge of JSON": "--merge wide.json --base empty.yaml",
		"a YAML source":   "--source wide.yaml --copy k7",
		"a JSON source":   "--source wide.json --copy k7",
	} {
		t.Run(name, func(t *testing.T) {
			patch := func(target string) string {
				var stdout, stderr strings.Builder
				program := cli.Program{Stdout: cli.Stream{Writer: &stdout}, Stderr: cli.Stream{Writer: &stderr}}
				if exit := program.Run(strings.Fields("patch " + target + " " + edit)); exit != 0 {
					t.Fatalf("exit code %d: %s", exit, &stderr)
				}
				return stdout.String()
			}
			if got := strings.Count(patch("apps"), patch("apps/0.yaml")); got != targets {
				t.Errorf("%d of %d files are as one that is patched alone", got, targets)
			}
		})
	}
}
