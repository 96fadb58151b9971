package apply_test

import (
	"testing"

	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
)

// deployment returns an object that ci has applied and a controller has reported on, and ci's configuration.
func deployment(t testing.TB) (live, config document.Value) {
	t.Helper()
	config = documenttest.ParseFile(t, "testdata/deployment.yaml")[0]
	status := documenttest.Parse(t, "{apiVersion: apps/v1, kind: Deployment, status: {replicas: 2, readyReplicas: 2}}")
	live = mustApply(t, apply.Request{Config: config, Manager: "ci"}).Object
	return mustApply(t, apply.Request{Live: live, Config: status, Manager: "controller"}).Object, config
}

func scaledUp(config document.Value) document.Value {
	return config.WithAt(document.Keys("spec", "replicas"), document.NewInt(7))
}

// applyFromJSON starts from text each time, as a request does.
func applyFromJSON(t testing.TB, live, config document.Value) func() {
	t.Helper()
	liveText, configText := live.String(), config.String()
	return func() {
		mustApply(t, apply.Request{Live: documenttest.Parse(t, liveText), Config: documenttest.Parse(t, configText), Manager: "ci", Force: true})
	}
}

func applyWithFieldManager(t testing.TB, live, config document.Value) func() {
	t.Helper()
	manager, object := oracle{types: applyconfigurations.NewTypeConverter(scheme.Scheme)}.start(t, live, config)
	applied := toUnstructured(config)
	return func() {
		if _, err := manager.Apply(object, applied, "ci", true); err != nil {
			t.Fatal(err)
		}
	}
}

func TestApplyAllocatesASixthOfWhatTheFieldManagerDoes(t *testing.T) {
	const most = 700
	live, config := deployment(t)
	config = scaledUp(config)
	ours, theirs := testing.AllocsPerRun(20, applyFromJSON(t, live, config)), testing.AllocsPerRun(20, applyWithFieldManager(t, live, config))
	if ours > most || ours > theirs/6 {
		t.Errorf("%.0f allocations, want at most %d and a sixth of the field manager's %.0f", ours, most, theirs)
	}
}

func BenchmarkApply(b *testing.B) {
	live, config := deployment(b)
	changed, dropped := scaledUp(config), config.With("spec", config.Get("spec").Without("replicas"))
	unknown := document.NewString("Unknown")
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"a changed field", applyFromJSON(b, live, changed)},
		{"a changed field, by the field manager", applyWithFieldManager(b, live, changed)},
		{"a dropped field", applyFromJSON(b, live, dropped)},
		{"a dropped field, by the field manager", applyWithFieldManager(b, live, dropped)},
		{"no schema and no managedFields", applyFromJSON(b, config.With("kind", unknown), changed.With("kind", unknown))},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
	}
}
