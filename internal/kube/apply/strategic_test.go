package apply_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
)

const podHeader = "{apiVersion: v1, kind: Pod}"

func strategicMerge(t *testing.T, custom *apply.Custom, spec, patch string) (document.Value, error) {
	t.Helper()
	header := podHeader
	if custom != nil {
		header = widgetHeader
	}
	target := documenttest.Parse(t, header).With("spec", documenttest.Parse(t, spec))
	merged, err := apply.StrategicMerge(documenttest.Budget(), target, documenttest.Parse(t, "spec: "+patch), custom)
	return merged.Object.Get("spec"), err
}

func TestStrategicMerge(t *testing.T) {
	widget := widgetKind(t)
	for _, c := range []struct {
		name              string
		custom            *apply.Custom
		spec, patch, want string
	}{
		{
			"containers merge by name and keep their key order", nil,
			"{containers: [{name: a, image: x, args: [p]}, {name: b}]}", "{containers: [{tty: true, args: [q], name: a}]}",
			`{"containers":[{"name":"a","image":"x","args":["q"],"tty":true},{"name":"b"}]}`,
		},
		{
			"a list map merges by its key", widget,
			"{rules: [{name: a, days: 1}, {name: b}]}", "{rules: [{name: a, days: 2}]}",
			`{"rules":[{"name":"a","days":2},{"name":"b"}]}`,
		},
		{
			"all keys count, with their defaults", widget,
			"{ports: [{port: 1, protocol: b}, {port: 1}, {port: 2, protocol: b}]}", "{ports: [{port: 1, protocol: a, name: x}, {port: 2, protocol: b, $patch: delete}]}",
			`{"ports":[{"port":1,"protocol":"b"},{"port":1,"protocol":"a","name":"x"}]}`,
		},
		{
			"an order names items by all keys", widget,
			"{ports: [{port: 1}, {port: 1, protocol: b}]}", "{$setElementOrder/ports: [{port: 1, protocol: b}, {port: 1}]}",
			`{"ports":[{"port":1,"protocol":"b"},{"port":1}]}`,
		},
		{
			"a set merges and other lists are replaced", widget,
			"{zones: [a], args: [a], values: {x: {list: [1], kept: 1}}}", "{zones: [b], args: [b], values: {x: {list: [2]}}}",
			`{"zones":["b","a"],"args":["b"],"values":{"x":{"list":[2],"kept":1}}}`,
		},
		{
			"a deletion wins over an addition", widget,
			"{zones: [a]}", "{zones: [b, c], $deleteFromPrimitiveList/zones: [b]}", `{"zones":["c","a"]}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := strategicMerge(t, c.custom, c.spec, c.patch); err != nil || got.String() != c.want {
				t.Fatalf("got  %s, %v\nwant %s", got, err, c.want)
			}
		})
	}
}

func TestStrategicMergeSaysWhereItFirstFails(t *testing.T) {
	const spec = "{volumes: [{name: v}], containers: [{name: a, env: [{name: A}], ports: [{containerPort: 1}]}], securityContext: {}}"
	for patch, where := range map[string]string{
		"{volumes: [{}], containers: [{}]}":                     "at spec.volumes",
		"{containers: [{name: a, ports: [{}], env: [{}]}]}":     "at spec.containers[0].ports",
		"{securityContext: {$patch: shuffle}}":                  "at spec.securityContext",
		"{securityContext: {$retainKeys: [a], runAsUser: 1}}":   "at spec.securityContext",
		"{securityContext: {$retainKeys: [{not: comparable}]}}": "at spec.securityContext",
	} {
		_, err := strategicMerge(t, nil, spec, patch)
		assertFault(t, err, fault.StepFailed, where)
	}
}

func TestStrategicMergeRefuses(t *testing.T) {
	pod := documenttest.Parse(t, podHeader)
	for _, c := range []struct {
		target, patch document.Value
		code          fault.Code
		phrase        string
	}{
		{pod, document.NewNull(), fault.StepFailed, "needs two objects"},
		{documenttest.Parse(t, widgetHeader), pod, fault.StepFailed, "no built-in kind"},
	} {
		_, err := apply.StrategicMerge(documenttest.Budget(), c.target, c.patch, nil)
		assertFault(t, err, c.code, c.phrase)
	}
}

func TestStrategicMergeKeepsTheMarksOfAListThatItReplaces(t *testing.T) {
	target := document.FromJSON(`{"apiVersion": "v1", "kind": "Pod", "spec": {"tolerations": [{"key": "a", "value": "b"}]}}`)
	patch := document.FromJSON(`{"spec": {"tolerations": [{"value": "hunter2", "key": "a"}]}}`)
	list := document.Keys("spec", "tolerations")
	for want, secret := range map[string]document.Path{
		`[{"key":"a","value":"(secret)"}]`: slices.Concat(list, document.Path{document.Index(0), document.Key("value")}),
		`"(secret)"`:                       list,
	} {
		merged, err := apply.StrategicMerge(documenttest.Budget(), target, patch.WithAt(secret, patch.At(secret).AsSecret()), nil)
		if got := merged.Object.At(list).Redacted().String(); err != nil || got != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}
