//go:build unix

package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const privateText = "private: swordfish\n"

// layOutCheckout enters a work tree that holds testdata/platform, beside a folder that it must not reach.
func layOutCheckout(t *testing.T, texts, links map[string]string) (private string) {
	t.Helper()
	top := t.TempDir()
	private = filepath.Join(top, "private", "key.yaml")
	err := errors.Join(
		os.CopyFS(filepath.Join(top, "repo"), os.DirFS("testdata/platform")),
		os.Mkdir(filepath.Dir(private), 0o700),
		os.WriteFile(private, []byte(privateText), 0o600),
	)
	t.Chdir(filepath.Join(top, "repo"))
	t.Setenv("HOME", filepath.Dir(private))
	err = errors.Join(err, os.Mkdir(".git", 0o700), os.WriteFile(".git/config", []byte(privateText), 0o600))
	for name, text := range texts {
		err = errors.Join(err, os.WriteFile(name, []byte(strings.ReplaceAll(text, "$PRIVATE", private)), 0o600))
	}
	for name, target := range links {
		err = errors.Join(err, os.Symlink(target, name))
	}
	if err != nil {
		t.Fatal(err)
	}
	return private
}

func TestAProjectStaysInsideItsWorkTree(t *testing.T) {
	type set = map[string]string
	patchTest := func(target string) set {
		return set{"t.yaml": "{apiVersion: test.patchbay.dev/v1, kind: PatchTest, spec: [], target: '" + target + "', tests: [{equals: {}}]}"}
	}
	xprin := func(xr, golden string) set {
		inputs := "{xr: '" + xr + "', composition: apis/queue/composition.yaml}"
		return set{"xprin.yaml": "tests: [{name: a, inputs: " + inputs + ", assertions: {diff: [{name: b, expected: '" + golden + "'}]}}]"}
	}
	upbound := "{apiVersion: meta.dev.upbound.io/v1alpha1, kind: CompositionTest, spec: {xrPath: $PRIVATE, compositionPath: apis/queue/composition.yaml}}"
	const key = "../private/key.yaml"
	for name, c := range map[string]struct {
		args         string
		texts, links set
	}{
		"a path that climbs":       {"test t.yaml", patchTest(key), nil},
		"an absolute path":         {"test t.yaml", patchTest("$PRIVATE"), nil},
		"a path through a link":    {"test t.yaml", patchTest("out/key.yaml"), set{"out": "../private"}},
		"git's own files":          {"test t.yaml", patchTest(".git/config"), nil},
		"xprin's input":            {"test xprin.yaml", xprin(key, "none"), nil},
		"xprin's golden file":      {"test xprin.yaml", xprin("examples/queue.yaml", "~/key.yaml"), nil},
		"Upbound's input":          {"test t.yaml", set{"t.yaml": upbound}, nil},
		"a snapshot, read":         {"test ./...", nil, set{"examples/queue.yaml.snap": "../" + key}},
		"a snapshot, written":      {"test ./... --update", nil, set{"examples/queue.yaml.snap": "../" + key}},
		"a report":                 {"test ./... --junit junit.xml", nil, set{"junit.xml": key}},
		"a link that a walk finds": {"patch ./... --set a=1 -i", nil, set{"link.yaml": key}},
		"the same, for lint":       {"lint ./...", nil, set{"link.yaml": key}},
		"a folder that is a link":  {"patch apps/... --set a=1 -i", nil, set{"apps": "../private"}},
		"a folder of templates":    {"lint ./... --template-dir out", nil, set{"out": "../private"}},
	} {
		t.Run(name, func(t *testing.T) {
			private := layOutCheckout(t, c.texts, c.links)
			exit, stdout, stderr := runLine(c.args)
			if output := stdout + stderr; exit == 0 || strings.Contains(output, "swordfish") || !strings.Contains(output, ": it leads ") {
				t.Errorf("exit code %d:\n%s", exit, output)
			}
			if text, err := os.ReadFile(private); string(text) != privateText {
				t.Errorf("the file outside holds %q (%v)", text, err)
			}
		})
	}
}

func TestALinkInsideTheWorkTreeIsFollowed(t *testing.T) {
	layOutCheckout(t, map[string]string{"values.yaml": "a: 0\n"}, map[string]string{"examples/link.yaml": "../values.yaml"})
	t.Chdir("examples")
	exit, _, stderr := runLine("patch . --set a=1 -i")
	if text, _ := os.ReadFile("../values.yaml"); exit != 0 || string(text) != "a: 1\n" {
		t.Errorf("exit code %d, and the file holds %q: %s", exit, text, stderr)
	}
}

func TestNoNameOrValueCommandsACIJob(t *testing.T) {
	const broken = "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: [\n"
	layOutCheckout(t, map[string]string{
		"::error::a.yaml": broken, "  ::new-command::b.yaml": broken, "c##[error].yaml": broken, "d##vso[task.complete].yaml": broken,
		"e\n::warning::f.yaml": broken, "arn:aws:s3:::bucket.yaml": broken,
		"xr.txt": "{apiVersion: example.org/v1, kind: XA, metadata: {name: a}}",
		"composition.txt": `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XA},
  resources: [{name: r, base: {apiVersion: v1, kind: ConfigMap, data: {a: "##[error]bucket.yaml"}}}]}}`,
	}, nil)
	for _, args := range []string{
		"lint .", "lint . -o json", "lint . -o sarif", "test .", "diff . .", "patch . --set a=1 --check", "render xr.txt composition.txt --diff",
	} {
		_, stdout, stderr := runLine(args)
		output := stdout + stderr
		for line := range strings.Lines(output) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") {
				t.Errorf("%s prints %q", args, line)
			}
		}
		if !strings.Contains(output, "bucket.yaml") || args == "lint ." && !strings.Contains(output, "arn:aws:s3:::bucket") {
			t.Errorf("%s does not name the files:\n%s", args, output)
		}
	}
}

func TestAnUpdateKeepsTheSnapshotOfAnExampleThatDidNotRun(t *testing.T) {
	layOutCheckout(t, nil, nil)
	queue, _ := os.ReadFile("examples/queue.yaml")
	stores, _ := os.ReadFile("examples/stores.yaml")
	err := os.WriteFile("examples/stores.yaml", []byte(string(stores)+"\n---\n"+string(queue)), 0o600)
	runBefore(t, "test ./... --update")
	before, _ := os.ReadFile("examples/stores.yaml.snap")

	err = errors.Join(err, os.Remove("apis/queue/composition.yaml"))
	runLine("test ./... --update")
	if after, _ := os.ReadFile("examples/stores.yaml.snap"); err != nil || len(before) == 0 || string(after) != string(before) {
		t.Errorf("the snapshot was\n%s\nand is\n%s\n%v", before, after, err)
	}
}
