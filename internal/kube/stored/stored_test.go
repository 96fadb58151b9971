package stored_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
)

func TestForm(t *testing.T) {
	const (
		secret = "{apiVersion: v1, kind: Secret, "
		pod    = "{apiVersion: v1, kind: Pod, spec: "
		custom = "{apiVersion: example.org/v1, kind: Secret, stringData: {a: b}}"
	)
	for name, c := range map[string]struct{ live, applied, want string }{
		"stringData goes over data": {"", secret + "data: {a: YQ==, b: YQ==}, stringData: {b: b}}", secret + "data: {a: YQ==, b: Yg==}}"},
		"quantities": {
			"", pod + "{overhead: {cpu: 0.5, memory: 1024Mi, a: 2, b: nonsense, c: '1e999999999'}}}",
			pod + "{overhead: {cpu: 500m, memory: 1Gi, a: '2', b: nonsense, c: '1e999999999'}}}",
		},
		"a zero that the server leaves out": {pod + "{}}", pod + "{hostNetwork: false, volumes: [], hostname: a}}", pod + "{hostname: a}}"},
		"a zero that it keeps":              {pod + "{}}", pod + "{hostUsers: false}}", pod + "{hostUsers: false}}"},
		"a zero in the place of a value":    {pod + "{hostNetwork: true}}", pod + "{hostNetwork: false}}", pod + "{hostNetwork: false}}"},
		"a default comes back, and no other value": {
			pod + "{dnsPolicy: ClusterFirst, restartPolicy: Never}}", pod + "{}}", pod + "{dnsPolicy: ClusterFirst}}",
		},
		"a custom kind": {"", custom, custom},
	} {
		t.Run(name, func(t *testing.T) {
			var live document.Value
			if c.live != "" {
				live = documenttest.Parse(t, c.live)
			}
			documenttest.AssertEqual(t, stored.Form(live, documenttest.Parse(t, c.applied)), c.want)
		})
	}
}

func TestARespeltSecretStaysOne(t *testing.T) {
	for text, path := range map[string]document.Path{
		`{apiVersion: v1, kind: Pod, spec: {overhead: {cpu: 0.5}}}`:        document.Keys("spec", "overhead", "cpu"),
		`{apiVersion: v1, kind: ConfigMap, binaryData: {a: "YWJj\nZGVm"}}`: document.Keys("binaryData", "a"),
	} {
		applied := documenttest.Parse(t, text)
		applied = applied.WithAt(path, applied.At(path).AsSecret())
		if got := stored.Form(document.Value{}, applied).At(path); !got.IsSecret() {
			t.Errorf("%s is no longer secret as %s", path, got)
		}
	}
}
