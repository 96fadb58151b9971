package kubernetes_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/kubernetes/kubernetestest"
)

func TestRules(t *testing.T) {
	for _, c := range kubernetestest.Cases(t) {
		var live document.Value
		if c.Before.Exists() {
			live, _ = kubernetestest.Apply(t, live, c.Before)
			live = live.With("status", c.Status)
		}
		obj, refusal := kubernetestest.Apply(t, live, c.Config)
		if (refusal == "") != (c.Refused == "") || !strings.Contains(refusal, c.Refused) {
			t.Errorf("%s\ngot  %q\nwant %q", c.Name, refusal, c.Refused)
		}
		if refusal != "" {
			continue
		}
		if again, refusal := kubernetestest.Apply(t, obj, c.Config); refusal != "" || !document.Equal(again, obj) {
			t.Errorf("%s\napplied again it is %s %s\nbut it was %s", c.Name, refusal, again, obj)
		}
	}
}
