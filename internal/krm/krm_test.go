package krm_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/krm"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

const header = "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n"

func run(text string, options service.Options) (*krm.Outcome, error) {
	return service.New(service.Config{Limits: limit.Defaults()}).KRM(context.Background(), krm.Request{Text: text}, options)
}

type testCase struct {
	Name     string
	Settings string // of a ConfigMap
	Patch    string // the fields of a Patch
	Strict   bool
	Items    string
	OnlyYAML bool // otherwise the same list as JSON must give the same items and results

	Want    string // the items, letter for letter; unchanged if left out
	Results []string
	Failure fault.Code
}

func (c testCase) list() string {
	config := "  kind: ConfigMap\n  data: " + c.Settings + "\n"
	if c.Patch != "" {
		config = "  apiVersion: fn.patchbay.dev/v1\n  kind: Patch\n  " + strings.ReplaceAll(strings.TrimSpace(c.Patch), "\n", "\n  ") + "\n"
	}
	return header + c.Items + "functionConfig:\n" + config
}

func TestCases(t *testing.T) {
	casetest.Run(t, "testdata/*.yaml", func(t *testing.T, c testCase) { c.run(t) })
}

func (c testCase) run(t *testing.T) {
	if c.Want == "" {
		c.Want = c.Items
	}
	reply := c.check(t, c.list())
	if got, _, _ := strings.Cut(strings.TrimPrefix(reply, header), "functionConfig:"); got != c.Want {
		t.Errorf("items:\n%swant:\n%s", got, c.Want)
	}
	if !c.OnlyYAML {
		fromJSON := documenttest.Parse(t, c.check(t, documenttest.Parse(t, c.list()).String()))
		if got, want := fromJSON.Get("items").String(), documenttest.Parse(t, c.Want).String(); got != want {
			t.Errorf("items as JSON:\n%s\nwant:\n%s", got, want)
		}
	}
}

// check runs a list, checks its results, and returns the reply.
func (c testCase) check(t *testing.T, list string) string {
	outcome, err := run(list, service.Options{Strict: c.Strict})
	if err != nil {
		t.Fatal(err)
	}
	var results []string
	for _, r := range documenttest.Parse(t, string(outcome.Text)).Get("results").Items() {
		parts := r.Get("severity").Str() + " " + r.Dig("resourceRef", "name").Str() + " " + r.Dig("field", "path").Str() + " - " + r.Get("message").Str()
		results = append(results, strings.Join(strings.Fields(parts), " "))
	}
	if got, want := strings.Join(results, "\n"), strings.Join(c.Results, "\n"); got != want || outcome.Failure != c.Failure {
		t.Errorf("failure %q with results:\n%s\nwant %q with:\n%s", outcome.Failure, got, c.Failure, want)
	}
	return string(outcome.Text)
}

func TestAResultSaysWhereAndWhat(t *testing.T) {
	outcome, err := run(testCase{Settings: "{by-value: 80, put-value: 81}", Items: `- apiVersion: v1
  kind: Service
  metadata: {name: a, namespace: b, annotations: {config.kubernetes.io/path: a.yaml, config.kubernetes.io/index: '2'}}
  ports: [80]
`}.list()+"results: [stale]\n", service.Options{})
	if err != nil {
		t.Fatal(err)
	}
	documenttest.AssertEqual(t, documenttest.Parse(t, string(outcome.Text)).Get("results"), `
- message: replaced the value
  severity: info
  resourceRef: {apiVersion: v1, kind: Service, name: a, namespace: b}
  field: {path: "ports[0]", currentValue: 80, proposedValue: 81}
  file: {path: a.yaml, index: 2}`)
}

func TestRefusals(t *testing.T) {
	aliasBomb := "- a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		aliasBomb += fmt.Sprintf("  a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	doubling := ""
	for i := range 23 {
		doubling += fmt.Sprintf("- {type: JSONPatch, patch: [{op: copy, from: /a, path: /a/k%d}]}\n", i)
	}
	for name, c := range map[string]struct {
		list string
		want fault.Code
	}{
		"no items":             {"kind: ResourceList", fault.InvalidRequest},
		"a scalar item":        {"items: [1]", fault.InvalidRequest},
		"two documents":        {"items: []\n---\nitems: []", fault.MalformedBody},
		"a duplicate key":      {"items: []\nitems: []", fault.MalformedBody},
		"an alias bomb":        {header + aliasBomb, fault.LimitExceeded},
		"a patch that doubles": {testCase{Items: "- a: {}\n", Patch: "spec:\n" + doubling}.list(), fault.LimitExceeded},
		"a long value put in many places": {testCase{
			Items: "- a: [" + strings.Repeat("x, ", 1000) + "x]\n", Settings: "{by-value: x, put-value: " + strings.Repeat("y", 40_000) + "}",
		}.list(), fault.LimitExceeded},
	} {
		if _, err := run(c.list, service.Options{}); err == nil || fault.From(err).Code != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestAPatchGivesWhatThePatchRouteGives(t *testing.T) {
	patchbay := service.New(service.Config{Limits: limit.Defaults()})
	documenttest.Property(t, 300, rapid.SliceOfN(documenttest.Objects(3), 2, 2), func(t *rapid.T, pair []document.Value) {
		spec := document.NewArray(documenttest.Parse(t, "type: MergePatch").With("patch", pair[1]))
		config := documenttest.Parse(t, "{apiVersion: fn.patchbay.dev/v1, kind: Patch}").With("spec", spec)
		list, _ := yaml.Append(nil, document.NewObject().With("items", document.NewArray(pair[0])).With("functionConfig", config), 1<<20)
		outcome, err := run(string(list), service.Options{})
		reply, patchErr := patchbay.Patch(t.Context(), service.PatchRequest{Documents: service.Documents{Target: pair[0]}, Spec: spec}, service.Options{})
		if err != nil || patchErr != nil {
			t.Fatal(err, patchErr)
		}
		documenttest.AssertEqual(t, documenttest.Parse(t, string(outcome.Text)).Get("items").Item(0), reply.Target.String())
	})
}

const deployment = `- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: app-%[1]d
    namespace: staging # per environment
    labels:
      tier: web
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'apps/app-%[1]d.yaml'
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: app
          image: registry.example/app-%[1]d:1.4.0
          args: [--env, staging]
          ports:
          - containerPort: 8080
          env:
          - name: PORT
            value: "8080"
`

func BenchmarkFunctions(b *testing.B) {
	for _, c := range []testCase{
		{Name: "path", Settings: "{by-path: metadata.namespace, put-value: dev}"},
		{Name: "regexp", Settings: `{by-value-regex: 'registry\.example/(.*)', put-value: 'mirror.example/${1}'}`},
		{Name: "patch", Patch: "spec: [{type: MergePatch, patch: {spec: {replicas: 3}}}]"},
	} {
		for _, count := range []int{1000, 10_000} {
			var items strings.Builder
			for i := range count {
				fmt.Fprintf(&items, deployment, i)
			}
			c.Items = items.String()
			list := c.list()
			b.Run(fmt.Sprintf("%s/%d", c.Name, count), func(b *testing.B) {
				for b.Loop() {
					if outcome, err := run(list, service.Options{}); err != nil || len(outcome.Results) != count {
						b.Fatal("not every item was changed: ", err)
					}
				}
			})
		}
	}
}
