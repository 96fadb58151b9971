package cli_test

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/patchbay-dev/patchbay/internal/project/packages/packagestest"
)

// story is a test that changes a copy of testdata/platform between commands.
type story struct{ *testing.T }

func newStory(t *testing.T) story {
	s := story{t}
	folder := t.TempDir()
	s.must(os.CopyFS(folder, os.DirFS("testdata/platform")))
	t.Chdir(folder)
	return s
}

func (s story) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s story) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(name)
	s.must(err)
	return string(text)
}

func (s story) write(name, text string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(name), 0o700))
	s.must(os.WriteFile(name, []byte(text), 0o600))
}

func (s story) edit(name, before, after string) {
	s.Helper()
	if !strings.Contains(s.read(name), before) {
		s.Fatalf("%s lacks %q", name, before)
	}
	s.write(name, strings.Replace(s.read(name), before, after, 1))
}

func (s story) run(args string, wantExit int, want string) {
	s.Helper()
	if exit, stdout, stderr := runLine(args); exit != wantExit || !strings.Contains(stdout+stderr, want) {
		s.Fatalf("%s: exit code %d, want %d and %q:\n%s%s", args, exit, wantExit, want, stdout, stderr)
	}
}

const (
	settingsHead     = "apiVersion: patchbay.dev/v1\nkind: Project\n"
	storeComposition = "apis/store/composition.yaml"
)

// breakRegion gives lint and test something to find.
func (s story) breakRegion() {
	s.edit(storeComposition, "toFieldPath: spec.region", "toFieldPath: spec.regoin")
}

func TestTheProjectFile(t *testing.T) {
	s := newStory(t)
	s.must(os.Mkdir(".git", 0o700))
	s.breakRegion()
	s.write("apis/old/broken.yaml", "apiVersion: apiextensions.crossplane.io/v1\nspec: [\n")
	s.must(os.Rename("crds", ".vendor"))
	s.run("lint ./...", 1, "broken.yaml")

	s.write("patchbay.yaml", settingsHead+"exclude: [apis/old]\ncrds: [.vendor]\n")
	s.run("test ./...", 1, "regoin")
	t.Chdir("apis")
	s.run("lint ./... --ignore unknown_path", 0, "1 ignored")
	s.write("../patchbay.yaml", s.read("../patchbay.yaml")+"ignore: [unknown_path]\n")
	s.run("lint ./...", 0, "1 ignored")

	for text, want := range map[string]string{
		settingsHead + "functions: {a: exec:sh}":       `patchbay.yaml:3: unknown field "functions"`,
		settingsHead + "exlude: [a]":                   `did you mean "exclude"`,
		settingsHead + "exclude: old":                  "exclude must be a list",
		settingsHead + "ignore: [unknown_pth]":         "no finding has the code",
		settingsHead + "crds: [../..]":                 "it leads outside",
		settingsHead + "templateDirs: [/t=/]":          "it leads outside",
		settingsHead + "baseline: .git/config":         "it leads into .git",
		settingsHead + "exclude: [":                    "patchbay.yaml:",
		"exclude: [old]":                               "expected apiVersion",
		"{apiVersion: patchbay.dev/v2, kind: Project}": "expected apiVersion",
		"{apiVersion: apps/v1, kind: Deployment}":      "broken.yaml",
	} {
		s.write("../patchbay.yaml", text)
		s.run("lint ./...", 1, want)
	}
}

func TestTheProjectFileMountsTemplates(t *testing.T) {
	s := newStory(t)
	s.write("p/composition.yaml", `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: a}, spec: {
 compositeTypeRef: {apiVersion: example.org/v1, kind: XA}, mode: Pipeline, pipeline: [{step: a, functionRef: {name: function-go-templating},
 input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}}]}}`)
	s.write("p/xr.yaml", "{apiVersion: example.org/v1, kind: XA, metadata: {name: a}}")
	s.write("p/files/a.tmpl", `{{ fail "it was read" }}`)
	s.write("p/patchbay.yaml", settingsHead+"templateDirs: [/templates=files]")
	s.run("test p/...", 1, "it was read")
	s.run("render p/xr.yaml p/...", 1, "it was read")
}

func TestABaselineAcceptsOnlyWhatItHolds(t *testing.T) {
	s := newStory(t)
	s.breakRegion()
	s.run("lint ./... --update-baseline", 2, "needs --baseline")
	s.run("lint ./... --baseline known.yaml", 2, "there is no baseline")
	s.run("lint ./... --baseline examples/queue.yaml --update-baseline", 1, "expected a Baseline")
	s.write("patchbay.yaml", settingsHead+"baseline: known.yaml")
	s.run("lint ./... --update-baseline", 0, "known.yaml accepts 1 finding")
	s.run("test ./...", 1, "regoin")
	s.run("test ./... --update-baseline", 0, "known.yaml accepts")
	s.run("lint apis/queue --update-baseline", 0, "accepts 0 findings")

	s.write(storeComposition, "# One more line.\n"+s.read(storeComposition))
	s.run("test ./... --strict", 0, "passed")
	t.Chdir("apis")
	s.run("lint ../...", 0, "no findings")
	t.Chdir("..")

	moved := s.read(storeComposition)
	s.write(storeComposition, moved+"---\n"+strings.Replace(moved, "name: store", "name: copy", 1))
	s.run("lint ./...", 1, "regoin")
	s.write(storeComposition, strings.Replace(moved, "regoin", "reigon", 1))
	s.run("lint ./...", 1, "reigon")
	s.run("test ./...", 1, "reigon")

	s.edit(storeComposition, "reigon", "region")
	s.run("lint ./... --update-baseline", 0, "no findings")
	if known := s.read("known.yaml"); strings.Contains(known, "command: lint") || !strings.Contains(known, "command: test") {
		t.Errorf("the baseline holds\n%s", known)
	}
}

func TestABaselineAcceptsAChange(t *testing.T) {
	s := newStory(t)
	old := t.TempDir()
	s.must(os.CopyFS(old, os.DirFS(".")))
	s.edit(storeComposition, "us-east-2", "us-east-1")
	diff := "diff " + old + " . --fail-on any --baseline known.json"
	s.run(diff+" --update-baseline", 0, "known.json accepts")
	s.run(diff, 0, "known.json accepts")
	s.edit(storeComposition, "us-east-1", "us-west-1")
	s.run(diff, 1, "us-west-1")
}

func TestTheOtherCommandsReadWhatWasFetched(t *testing.T) {
	s := newStory(t)
	packagestest.UseEmptyHome(t)
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	tag, err := name.NewTag(server.Listener.Addr().String() + "/provider-storage:v1")
	s.must(err)
	s.must(remote.Write(tag, packagestest.Image(t, true, s.read("crds/bucket.yaml"))))
	s.must(os.RemoveAll("crds"))
	s.breakRegion()
	s.run("fetch .", 1, "nothing to fetch")
	s.write("install/provider.yaml", "{apiVersion: pkg.crossplane.io/v1, kind: Provider, spec: {package: '"+tag.String()+"'}}")
	s.run("lint ./...", 0, "without a CRD")

	s.run("fetch .", 0, "provider-storage v1: 1 definition sha256:")
	s.edit("install/provider.yaml", ":v1'", ":v2'")
	s.run("fetch .", 1, "install/provider.yaml: cannot fetch")
	s.edit("install/provider.yaml", ":v2'", ":v1'")
	server.Close()
	s.run("lint ./...", 1, "regoin")
	s.run("test ./...", 1, "regoin")
	s.run("render examples/stores.yaml ./... --strict", 1, "regoin")
}
