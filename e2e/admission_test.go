//go:build e2e

package e2e

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/daemon/reload/certtest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// addSidecar stands for another team's webhook, which runs after ours.
const addSidecar = `{apiVersion: patchbay.dev/v1, kind: Spec, metadata: {name: sidecar}, select: [{labels: {sidecar: "true"}}],
  spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: sidecar, image: proxy}]}}}]}`

// startWebhooks runs the server as the overlay does, and registers the overlay's webhook with a loopback address in
// the place of its Service.
func startWebhooks(t *testing.T, api *apiServer) *server {
	t.Helper()
	manifests, _, err := documenttest.Reader().All(runIn(t, ".", "kustomize", "build", "deployments/webhook"), document.YAML)
	if err != nil {
		t.Fatal(err)
	}
	overlay := document.NewArray(manifests...)
	identity := certtest.New(t, "patchbay")
	specs := t.TempDir()
	for name, text := range casetest.LookUp(t, overlay, "/kind=ConfigMap/data").With("sidecar.yaml", document.NewString(addSidecar)).Members() {
		if err := os.WriteFile(filepath.Join(specs, name), []byte(text.Str()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	mounts := strings.NewReplacer("/etc/patchbay/specs", specs, "/etc/patchbay/tls", identity.Dir)
	var env []string
	for _, variable := range casetest.LookUp(t, overlay, "/kind=Deployment/spec/template/spec/containers/0/env").Items() {
		env = append(env, variable.Get("name").Str()+"="+mounts.Replace(variable.Get("value").Str()))
	}
	s := startServer(t, env, "--drain-delay=0s")

	at := func(path string) document.Value {
		authority := base64.StdEncoding.EncodeToString([]byte(identity.Files["ca.crt"]))
		return document.NewObject(document.TextField("url", s.URL+path), document.TextField("caBundle", authority))
	}
	configuration := casetest.LookUp(t, overlay, "/kind=MutatingWebhookConfiguration")
	ours := configuration.Get("webhooks").Item(0)
	theirs := ours.With("name", document.NewString("sidecar.example.org")).With("clientConfig", at("/v1/specs/sidecar/admit"))
	ours = ours.With("clientConfig", at(ours.Dig("clientConfig", "service", "path").Str()))
	const path = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations?fieldValidation=Strict"
	if status, reply := api.send(t, http.MethodPost, path, "application/json", configuration.With("webhooks", document.NewArray(ours, theirs))); status != http.StatusCreated {
		t.Fatalf("the API server refused the webhook: %s", reply)
	}
	return s
}

func TestASpecIsAWebhookOfARealAPIServer(t *testing.T) {
	api := startAPIServer(t)
	post := func(path, object string) (int, document.Value) {
		t.Helper()
		return api.send(t, http.MethodPost, "/api/v1/namespaces"+path, "application/json", documenttest.Parse(t, object))
	}
	post("", "{metadata: {name: patchbay}}")
	for _, namespace := range []string{"default", "kube-system", "patchbay"} {
		post("/"+namespace+"/serviceaccounts", "{metadata: {name: default}}")
	}
	s := startWebhooks(t, api)
	const plain = "{metadata: {generateName: a-}, spec: {containers: [{name: app, image: app}]}}"
	limitOf := func(pod document.Value, container string) string {
		return casetest.LookUp(t, pod, "/spec/containers/name="+container+"/resources/limits/memory").Str()
	}
	api.await(t, "patch a dry run", func() bool {
		_, pod := post("/default/pods?dryRun=All", plain)
		return limitOf(pod, "app") == "512Mi"
	})

	if _, pod := post("/default/pods", plain); limitOf(pod, "app") != "512Mi" {
		t.Errorf("the Pod was not patched: %s", pod)
	}
	status, refusal := post("/default/pods", "{metadata: {name: large}, spec: {containers: [{name: app, image: app, resources: {limits: {memory: 8Gi}}}]}}")
	if status != http.StatusForbidden || !strings.Contains(refusal.Get("message").Str(), "a container may have at most 4Gi") {
		t.Errorf("a large Pod got %d: %s", status, refusal)
	}
	_, pod := post("/default/pods", "{metadata: {name: two, labels: {sidecar: 'true'}}, spec: {containers: [{name: app, image: app}]}}")
	if limitOf(pod, "sidecar") != "512Mi" || pod.Dig("spec", "containers").Len() != 2 {
		t.Errorf("the second invocation did not reach the added container: %s", pod)
	}

	s.terminate(t)
	for namespace, want := range map[string]int{"default": http.StatusInternalServerError, "kube-system": http.StatusCreated, "patchbay": http.StatusCreated} {
		if status, reply := post("/"+namespace+"/pods", plain); status != want {
			t.Errorf("with the webhook down, a Pod in %s got %d: %s", namespace, status, reply)
		}
	}
}
