//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/casetest"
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
		kind := manifest.Get("kind").Str()
		kinds = append(kinds, kind)
		group := "/apis/" + manifest.Get("apiVersion").Str()
		if group == "/apis/v1" {
			group = "/api/v1"
		}
		create(fmt.Sprintf("%s/namespaces/restricted/%ss", group, strings.ToLower(kind)), manifest, http.StatusCreated)
		if template := manifest.Dig("spec", "template"); template.Exists() { // the profile is enforced on pods
			pod := template.WithAt(document.Keys("metadata", "generateName"), document.NewString("patchbay-"))
			create("/api/v1/namespaces/restricted/pods", pod, http.StatusCreated)
			create("/api/v1/namespaces/restricted/pods", pod.WithAt(document.Keys("spec", "securityContext"), document.Value{}), http.StatusForbidden)
		}
	}
	slices.Sort(kinds)
	if !slices.Equal(kinds, []string{"Deployment", "HorizontalPodAutoscaler", "PodDisruptionBudget", "Service"}) {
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

// flagDefault reads a duration from the server's own help.
func flagDefault(t *testing.T, flag string) time.Duration {
	t.Helper()
	match := regexp.MustCompile(flag + `=(\S+)`).FindStringSubmatch(runIn(t, ".", buildProgram(t, "cmd/server"), "--help"))
	if match == nil {
		t.Fatalf("the help does not give %s", flag)
	}
	return duration(t, match[1])
}

func duration(t *testing.T, text string) time.Duration {
	t.Helper()
	parsed, err := time.ParseDuration(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestTheDeploymentsGiveTheServerItsTimeAndMemory(t *testing.T) {
	const flushingSpans, mostUnderLoad = 5 * time.Second, 1 << 30
	stopping := flagDefault(t, "--shutdown-timeout") + flushingSpans

	compose := documenttest.Parse(t, runIn(t, ".", "docker-compose", "config")).Dig("services", "patchbay")
	memory, _ := strconv.Atoi(compose.Get("mem_limit").Str())
	if duration(t, compose.Get("stop_grace_period").Str()) <= stopping || memory*9/10 <= mostUnderLoad {
		t.Errorf("the compose file has %s", compose)
	}

	pod := documenttest.ParseFile(t, "../deployments/kubernetes/deployment.yaml")[0].Dig("spec", "template", "spec")
	container := pod.Get("containers").Item(0)
	draining := duration(t, casetest.LookUp(t, container, "/env/name=PATCHBAY_DRAIN_DELAY/value").Str())
	if time.Duration(pod.Get("terminationGracePeriodSeconds").Int())*time.Second <= draining+stopping {
		t.Errorf("the pod has too little time to stop")
	}
	tokens := casetest.LookUp(t, container, "/env/name=PATCHBAY_TOKEN_FILE/value").Str()
	secret := casetest.LookUp(t, pod, "/volumes/name=tokens/secret")
	if filepath.Dir(tokens) != casetest.LookUp(t, container, "/volumeMounts/name=tokens/mountPath").Str() || secret.Get("optional").IsTrue() {
		t.Errorf("the pod can start with no token: %s", pod)
	}
	s := startServer(t, nil)
	for _, probe := range []string{"startupProbe", "readinessProbe", "livenessProbe"} {
		path := container.Dig(probe, "httpGet", "path").Str()
		if path == "" {
			t.Errorf("the container has no %s", probe)
		}
		getOK(t, s.URL+path)
	}
}

func TestAnArchiveRunsTheReadme(t *testing.T) {
	dist := t.TempDir()
	elsewhere := t.TempDir()
	name := "patchbay-v0.0.1-" + runtime.GOOS + "-" + runtime.GOARCH
	runIn(t, ".", "make", "dist", "VERSION=v0.0.1", "DIST="+dist, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	runIn(t, ".", "tar", "-C", elsewhere, "-xzf", filepath.Join(dist, name+".tar.gz"))
	root := filepath.Join(elsewhere, name)
	for _, program := range []string{"patchbay", "patchbay-server"} {
		if version := runIn(t, ".", filepath.Join(root, program), "--version"); !strings.Contains(version, "v0.0.1") {
			t.Errorf("%s says it is %q", program, version)
		}
	}
	s := startServerProgram(t, filepath.Join(root, "patchbay-server"), nil, "--spec-dir", filepath.Join(root, "examples", "specs"))
	if ran := (manual{root: root, programs: root, server: s}).run(t, "README.md"); ran == 0 {
		t.Error("the README has no command to run")
	}
	s.terminate(t)
}
