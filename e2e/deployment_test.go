//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

func TestTheAPIServerAcceptsTheManifestsUnderTheRestrictedProfile(t *testing.T) {
	manifests, _, err := documenttest.Reader().All(runIn(t, ".", "kustomize", "build", "deployments/kubernetes"), document.YAML)
	if err != nil {
		t.Fatal(err)
	}
	api := startAPIServer(t)
	create := func(path string, object document.Value, want int) {
		t.Helper()
		if status, reply := api.send(t, http.MethodPost, path+"?fieldValidation=Strict", "application/json", object); status != want {
			t.Fatalf("%s: got %d, want %d: %s", path, status, want, reply)
		}
	}
	create("/api/v1/namespaces", documenttest.Parse(t, `{metadata: {name: restricted, labels: {pod-security.kubernetes.io/enforce: restricted}}}`), http.StatusCreated)
	create("/api/v1/namespaces/restricted/serviceaccounts", documenttest.Parse(t, `{metadata: {name: default}}`), http.StatusCreated)
	var kinds []string
	for _, manifest := range manifests {
		kind, group := manifest.Get("kind").Str(), "/apis/"+manifest.Get("apiVersion").Str()
		if kinds = append(kinds, kind); group == "/apis/v1" {
			group = "/api/v1"
		}
		create(fmt.Sprintf("%s/namespaces/restricted/%ss", group, strings.ToLower(kind)), manifest, http.StatusCreated)
		if template := manifest.Dig("spec", "template"); template.Exists() { // the profile is enforced on pods
			pod := template.WithAt(document.Keys("metadata", "generateName"), document.NewString("patchbay-"))
			create("/api/v1/namespaces/restricted/pods", pod, http.StatusCreated)
			create("/api/v1/namespaces/restricted/pods", pod.WithAt(document.Keys("spec", "securityContext"), document.Value{}), http.StatusForbidden)
		}
	}
	if slices.Sort(kinds); !slices.Equal(kinds, []string{"Deployment", "HorizontalPodAutoscaler", "PodDisruptionBudget", "Service"}) {
		t.Errorf("the base holds %q", kinds)
	}
}

func TestComposeAcceptsItsFile(t *testing.T) {
	services := documenttest.Parse(t, runIn(t, ".", "docker-compose", "config")).Get("services")
	build := services.Dig("patchbay", "build")
	dockerfile, err := os.ReadFile(filepath.Join(build.Get("context").Str(), build.Get("dockerfile").Str()))
	if err != nil || !strings.Contains(string(dockerfile), " AS "+build.Get("target").Str()+"\n") || !services.Get("jaeger").Exists() {
		t.Errorf("%v in %s", err, services)
	}
}

func TestAnArchiveRunsTheReadme(t *testing.T) {
	dist, elsewhere, name := t.TempDir(), t.TempDir(), "patchbay-v0.0.1-"+runtime.GOOS+"-"+runtime.GOARCH
	runIn(t, ".", "make", "dist", "VERSION=v0.0.1", "DIST="+dist, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	runIn(t, ".", "tar", "-C", elsewhere, "-xzf", filepath.Join(dist, name+".tar.gz"))
	root := filepath.Join(elsewhere, name)
	for _, program := range []string{"patchbay", "patchbay-server"} {
		if version := runIn(t, ".", filepath.Join(root, program), "--version"); !strings.Contains(version, "v0.0.1") {
			t.Errorf("%s says it is %q", program, version)
		}
	}
	s := startServerProgram(t, filepath.Join(root, "patchbay-server"), nil)
	if ran := (manual{root: root, programs: root, server: s}).run(t, "README.md"); ran == 0 {
		t.Error("the README has no command to run")
	}
	s.terminate(t)
}
