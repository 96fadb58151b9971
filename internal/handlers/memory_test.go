package handlers_test

import (
	"fmt"
	"strings"
	"testing"
)

// fullHeap is a gauge by which nothing fits.
type fullHeap struct{}

func (fullHeap) Fits(int, int) bool { return false }

func TestWhatIsKnownToTakeTooMuchMemoryIsRefusedBeforeItIsRead(t *testing.T) {
	repeat := strings.Repeat
	list := func(items string) string { return `{"apiVersion": "v1", "kind": "List", "items": [` + items + "]}" }
	server := newServer(t)
	for name, body := range map[string]string{
		"tiny documents":      fmt.Sprintf(`{"spec": [], "targetText": %q}`, repeat("a: 1\n---\n", 600_000)),
		"a flow list":         fmt.Sprintf(`{"spec": [], "targetText": "[%s1]"}`, repeat("1,", 1_900_000)),
		"a list in a string":  fmt.Sprintf(`{"spec": [{"type": "Set", "within": {"fieldPath": "s"}, "toFieldPath": "a", "value": 1}], "target": {"s": "[%s1]"}}`, repeat("1,", 900_000)),
		"a body of YAML":      "spec: []\ntarget: [" + repeat("1,", 1_900_000) + "1]",
		"a List in a List":    `{"spec": [], "select": [{"kind": "A"}], "target": ` + list(list(repeat("{},", 600_000)+"{}")) + "}",
		"tiny objects, as is": `{"spec": [], "target": [` + repeat("{},", 3_000_000) + "1]}",
	} {
		t.Run(name, func(t *testing.T) {
			assertProblem(t, server.Post("/v1/patch", body), 422, "limit_exceeded", "would hold more memory")
		})
	}
}

func TestHeavyWorkEndsWhenMemoryRunsOut(t *testing.T) {
	server := newServer(t, func(s *setup) { s.Handlers.Capacity.Gauge = fullHeap{} })
	assertOK(t, server.Post("/v1/patch", copyA))
	const resources = `{composite: {apiVersion: example.org/v1, kind: X, metadata: {name: x}}, composition: {spec: {pipeline: [{step: t,
 functionRef: {name: function-go-templating}, input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: Inline, inline: {template:
 "{{ range $i := until 100000 }}\n---\n{apiVersion: v1, kind: A, metadata: {annotations: { {{ setResourceNameAnnotation (print $i) }} }} }\n{{ end }}"}}}]}}}`
	writes := `{"spec": [{"type": "Set", "toFieldPath": "[*]", "value": 2}], "target": [` + strings.Repeat("1,", 50_000) + "1]}"
	for _, c := range []struct{ path, body string }{
		{"/v1/render", resources},
		{"/v1/patch", writes},
		{"/v1/patch/batch", `{"spec": [], "items": [` + strings.Repeat(`{"target": {}},`, 30_000) + "{}]}"},
		{"/v1/patch", `{"spec": [], "target": "` + strings.Repeat("a", 5<<20) + `"}`},
	} {
		assertProblem(t, server.Post(c.path, c.body), 422, "limit_exceeded", "would hold more memory")
	}
}
