//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/schema/kubernetes/kubernetestest"
)

// The server must give each case its verdict. So must Patchbay, on the object as the server stored it, and both must
// agree on whether a second apply changes anything.
func TestBuiltInKindsAgreeWithTheAPIServer(t *testing.T) {
	server := startAPIServer(t)
	for path, needed := range map[string]string{
		"/api/v1/namespaces/default/serviceaccounts": "metadata: {name: default}",
		"/apis/storage.k8s.io/v1/storageclasses":     "{metadata: {name: growing}, provisioner: none, allowVolumeExpansion: true}",
	} {
		if status, reply := server.send(t, http.MethodPost, path, "application/json", documenttest.Parse(t, needed)); status != http.StatusCreated {
			t.Fatal(reply)
		}
	}
	for _, c := range kubernetestest.Cases(t) {
		t.Run(c.Name, func(t *testing.T) { compareBuiltIn(t, server, c) })
	}
}

func compareBuiltIn(t *testing.T, server *apiServer, c kubernetestest.Case) {
	t.Helper()
	prefix := "/api/v1"
	if apiVersion := c.Config.Get("apiVersion").Str(); strings.Contains(apiVersion, "/") {
		prefix = "/apis/" + apiVersion
	}
	url := fmt.Sprintf("%s/namespaces/default/%s/%s", prefix, c.Resource, c.Config.Dig("metadata", "name").Str())
	apply := func(config document.Value) (document.Value, bool) {
		status, reply := server.send(t, http.MethodPatch, url+"?force=true&fieldManager="+kubernetestest.Manager, "application/apply-patch+yaml", config)
		return reply, status < http.StatusMultipleChoices
	}

	var live document.Value
	if c.Before.Exists() {
		var taken bool
		if live, taken = apply(c.Before); !taken {
			t.Fatal(live)
		}
	}
	if c.Status.Exists() {
		_, live = server.send(t, http.MethodPatch, url+"/status", "application/merge-patch+json", document.NewObject(document.Field("status", c.Status)))
	}
	_, refusal := kubernetestest.Apply(t, live, c.Config)
	stored, taken := apply(c.Config)
	if taken != (c.Refused == "") || taken != (refusal == "") || !strings.Contains(refusal, c.Refused) {
		t.Fatalf("Patchbay says %q, and the server %.1000s", refusal, stored.Get("message").Or(stored))
	}
	if !taken {
		return
	}
	ours, refusal := kubernetestest.Apply(t, stored, c.Config)
	theirs, _ := apply(c.Config)
	if refusal != "" || document.Equal(stored, theirs) && !document.Equal(stored, ours) {
		t.Errorf("applied again, Patchbay says %q and makes\n%s\nof\n%s", refusal, ours, stored)
	}
}
