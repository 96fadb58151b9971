package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// checkRequest makes the reports of a request with two secrets, from YAML and from JSON. PASSWORD and PIN stand for
// the secrets.
func checkRequest(t *testing.T, request string, report func(text string) string) {
	t.Helper()
	asYAML := func(text string) string { return text }
	asJSON := func(text string) string { return documenttest.Parse(t, text).String() }
	for _, spell := range []func(string) string{asYAML, asJSON} {
		first := report(spell(strings.NewReplacer("PASSWORD", "hunter11", "PIN", "4711").Replace(request)))
		second := report(spell(strings.NewReplacer("PASSWORD", "hunter22", "PIN", "4722").Replace(request)))
		if first != second {
			t.Fatalf("the reports depend on the secret:\n%s\n%s", first, second)
		}
	}
}

const patchRequest = `
redact: [token, pin, "pod.spec.containers[*].env[*].name", "pod.metadata.finalizers[*]", pod.spec.overhead.cpu, pod.spec.nodeSelector,
  "spec.containers[*].env[*].name", spec.securityContext, "spec.tolerations[*].value", "operations[*].value", rival.spec]
source:
  token: PASSWORD
  pin: PIN
  operations: [{op: add, path: /spec/a, value: PASSWORD}, {op: copy, from: /spec/securityContext, path: /spec/b}]
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: p, finalizers: [example.org/PASSWORD]}
    spec: {containers: [{name: c, env: [{name: xPASSWORD, value: a}]}], overhead: {cpu: PIN000m}, nodeSelector: {a: PASSWORD}}
  rival: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, env: [{name: xPASSWORD, value: b}]}]}}
environment: {login: {kind: Secret, stringData: {pw: PASSWORD, json: '{"PASSWORD": PIN}'}}}
target:
  apiVersion: v1
  kind: Pod
  metadata: {name: p, annotations: {config: "a: 1"}}
  spec:
    containers: [{name: c, env: [{name: PASSWORD, value: a}]}]
    securityContext: {runAsUser: PIN}
    tolerations: [{key: a, value: PASSWORD}]
spec:
- STEP
- {type: ToEnvironmentFieldPath, fromFieldPath: metadata}
- {type: ToEnvironmentFieldPath, fromFieldPath: spec}`

func TestNoKindOfStepLeaks(t *testing.T) {
	const combine = `toFieldPath: spec.a, combine: {strategy: string, string: {fmt: "%%v"}, variables: [{fromFieldPath: "%s"}]}`
	const keyedBySecret = `{type: Set, toFieldPath: spec.overhead, expression: "{source.token: '1000m', 'b': '2'}"}`
	server := handlerstest.NewServer(t)
	for _, step := range []string{
		`{fromFieldPath: pod, toFieldPath: spec.a, transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}`,
		`{fromFieldPath: pin, toFieldPath: spec.a, transforms: [{type: math, math: {multiply: 2}}]}`,
		`{fromFieldPath: pod.spec, toFieldPath: spec, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}`,
		`{type: ToCompositeFieldPath, fromFieldPath: spec, toFieldPath: a}`,
		`{type: FromEnvironmentFieldPath, fromFieldPath: login.stringData.json, toFieldPath: spec.a, transforms: [{type: convert, convert: {toType: object, format: json}}]}`,
		`{type: CombineFromComposite, ` + fmt.Sprintf(combine, "pod") + `}`,
		`{type: CombineToComposite, ` + fmt.Sprintf(combine, "spec") + `}`,
		`{type: CombineFromEnvironment, ` + fmt.Sprintf(combine, "login") + `}`,
		`{type: CombineToEnvironment, ` + fmt.Sprintf(combine, "spec.securityContext") + `}`,
		`{type: JSONPatch, fromFieldPath: operations}`,
		`{type: MergePatch, fromFieldPath: pod}`,
		`{type: StrategicMergePatch, fromFieldPath: pod}`,
		`{type: StrategicMergePatch, patch: {spec: {tolerations: [{key: b}], securityContext: {runAsGroup: 1}}}}`,
		`{type: ServerSideApply, fromFieldPath: pod, force: true}`,
		`{type: ServerSideApply, patch: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostname: h}}}`,
		`{type: ServerSideApply, fromFieldPath: pod, force: true}` + "\n- " + `{type: ServerSideApply, manager: other, fromFieldPath: rival}`,
		`{type: ThreeWayMerge, fromFieldPath: pod, base: {}, force: true}`,
		`{type: ThreeWayMerge, fromFieldPath: pod, base: {spec: {containers: [{name: c, env: []}]}}}`,
		keyedBySecret,
		keyedBySecret + "\n- {type: MergePatch, patch: {spec: {overhead: {b: null, d: e}}}}",
		keyedBySecret + "\n- {type: StrategicMergePatch, patch: {spec: {overhead: {b: null, d: e}}}}",
		keyedBySecret + "\n- {type: ThreeWayMerge, base: {spec: {overhead: {b: '2'}}}, patch: {spec: {overhead: {b: d}}}}",
		keyedBySecret + "\n- {type: ServerSideApply, force: true, patch: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {overhead: {b: 1}}}}",
		keyedBySecret + "\n- {type: Set, toFieldPath: spec.overhead, value: {d: e}, policy: {toFieldPath: MergeObjects}}",
		keyedBySecret + "\n- {type: Remove, fieldPath: spec.overhead.b}",
		`{type: Move, fromFieldPath: spec.securityContext, toFieldPath: spec.a}`,
		`{type: Remove, fieldPath: "spec.containers[0].env[0]"}`,
		`{type: Assert, expression: "int(source.token) > 0"}`,
		`{type: SearchReplace, byValueRegex: "hunter(.*)", putValue: "${1}"}`,
		`{fromFieldPath: token, toFieldPath: b, within: {fieldPath: metadata.annotations.config}}`,
	} {
		t.Run(step, func(t *testing.T) {
			checkRequest(t, strings.Replace(patchRequest, "STEP", step, 1), func(text string) string {
				contentType := "application/yaml"
				if strings.HasPrefix(text, "{") {
					contentType = "application/json"
				}
				reply := server.Post("/v1/patch?changes=true", text, "Content-Type", contentType)
				if reply.Code == 400 {
					t.Fatal(reply.Body)
				}
				return documenttest.Parse(t, reply.Body.String()).Without("target", "source", "environment").String()
			})
		})
	}
}

func TestTheChangesHideTheManagedFieldsThatWereSent(t *testing.T) {
	const request = `
redact: ["metadata.finalizers[*]"]
target:
  apiVersion: v1
  kind: Pod
  metadata:
    name: p
    finalizers: [made-up]
    managedFields:
    - {manager: m, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:metadata": {"f:finalizers": {'v:"made-up"': {}}}, "f:spec": {"f:hostname": {}}}}
  spec: {hostname: a}
spec: [{type: ServerSideApply, force: true, patch: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostname: b}}}]`
	reply := handlerstest.NewServer(t).Post("/v1/patch?changes=true", request, "Content-Type", "application/yaml")
	changes := documenttest.Parse(t, reply.Body.String()).Get("changes")
	if changes.Len() == 0 || strings.Contains(changes.String(), "made-up") {
		t.Error(reply.Body)
	}
}

const renderRequest = `
redact: [spec.token, spec.pin, data.token]
composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: app}, spec: {token: PASSWORD, pin: PIN}}
observed:
- {apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {crossplane.io/composition-resource-name: s}}, data: {pw: PASSWORD}}
required:
- {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: e}, data: {token: PASSWORD}}
- {apiVersion: v1, kind: Secret, metadata: {name: r, namespace: ns}, data: {pw: PASSWORD}}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: app}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    mode: Pipeline
    pipeline:
    - step: first
      functionRef: {name: function-patch-and-transform}
      input: {apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: s, base: {apiVersion: v1, kind: Secret}}]}
    - {step: second, functionRef: {name: FUNCTION}, input: INPUT}`

func template(documents ...string) [2]string {
	const variables = `{{ $token := .observed.composite.resource.spec.token }}{{ $pin := .observed.composite.resource.spec.pin }}`
	text := document.NewString(variables + strings.Join(documents, "\n---\n"))
	return [2]string{"function-go-templating", `{source: Inline, inline: {template: ` + text.String() + `}}`}
}

func patches(resource string) [2]string {
	return [2]string{"function-patch-and-transform", `{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [` + resource + `]}`}
}

// A failed test, a diff and --why print parts of a render's result, so all of it must be marked.
func TestNoFunctionLeaks(t *testing.T) {
	const meta = "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: "
	const named = `annotations: { {{ setResourceNameAnnotation "part" }} }`
	const xr = "apiVersion: example.org/v1\nkind: XApp\n"
	s := service.New(service.Config{Limits: limit.Defaults(), CacheBytes: limit.MiB})
	for _, step := range [][2]string{
		template(meta + "ClaimConditions\nconditions: [{type: A, reason: {{ $token }} }]"),
		template(meta + "ClaimConditions\nconditions: [{type: {{ $token }}, target: CompositeAndClaim}]"),
		template(meta + "ClaimConditions\nconditions: [{type: A, message: {{ $token }} }]"),
		template(meta + "Context\ndata: {a: {{ $token }}, b: { {{ $token }}: 1 } }"),
		template(meta + "CompositeConnectionDetails\ndata: {a: {{ b64enc $token }} }"),
		template(xr + `status: {conditions: [{type: A, observedGeneration: {{ $pin }}, lastTransitionTime: "{{ $pin }}-01-01T00:00:00Z"}]}`),
		template(xr + `status: {a: { {{ $token }}: {{ $pin }}.0 } }`),
		template(xr+`status: {a: { {{ $token }}: 1 } }`, xr+`status: {a: {b: 1}}`),
		template(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"annotations": {"gotemplating.fn.crossplane.io/composition-resource-name": "part"}}, "data": {"a": {{ toJson $token }} }}`),
		template("apiVersion: v1\nkind: Secret\nmetadata: {" + named + "}\ntype: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: {{ $token }} }"),
		template("apiVersion: v1\nkind: Secret\nmetadata: {" + named + "}\nstringData: { {{ $token }}: a }"),
		template("apiVersion: v1\nkind: ConfigMap\nmetadata: {" + named + ", labels: { {{ $token }}: null } }"),
		template("apiVersion: v1\nkind: ConfigMap\nmetadata: {" + named + ", finalizers: [example.org/{{ $token }}] }\ndata: { {{ $token }}: a }"),
		template("apiVersion: v1\nkind: Pod\nmetadata: {" + named + "}\nspec: {overhead: { {{ $token }}: 1000m }, containers: [{name: c, image: i, ports: [{containerPort: {{ $pin }} }]}]}"),
		template("apiVersion: v1\nkind: Pod\nmetadata: {" + named + "}\nspec: {containers: [{name: c, image: i, env: [{name: {{ $token }} }, {name: {{ $token }} }]}]}"),
		template("apiVersion: apps/v1\nkind: Deployment\nmetadata: {" + named + "}\nspec: {replicas: {{ $pin }}, selector: {matchLabels: {a: {{ $token }} } }, template: {spec: {containers: [{name: c, image: i}]}}}"),
		patches(`{name: part, base: {apiVersion: v1, kind: ConfigMap}, patches: [{fromFieldPath: spec, toFieldPath: data.a, transforms: [{type: string, string: {type: Format, fmt: "%v"}}]}]}`),
		patches(`{name: s, connectionDetails: [{name: a, type: FromFieldPath, fromFieldPath: data}], patches: [{type: ToCompositeFieldPath, fromFieldPath: data, toFieldPath: status.a}]}`),
		patches(`{name: s, readinessChecks: [{type: MatchInteger, fieldPath: data.pw, matchInteger: 1}]}`),
		{"function-environment-configs", `{spec: {environmentConfigs: [{ref: {name: e}}, {ref: {name: e}, toFieldPath: a}]}}`},
		{"function-extra-resources", `{spec: {extraResources: [{apiVersion: v1, kind: Secret, into: a, namespace: ns, ref: {name: r}}]}}`},
		{"function-extra-resources", `{spec: {extraResources: [{apiVersion: v1, kind: Secret, into: a, type: Selector, selector: {matchLabels: [{key: a, valueFromFieldPath: spec.token}]}}]}}`},
		{"function-auto-ready", `{celHealthCheckCustomization: {_v1_Secret: "{}[object.data.pw] == true"}}`},
		{"function-sequencer", `{rules: [{sequence: [s, part], condition: "{}[observed.composite.resource.spec.pin]"}]}`},
	} {
		t.Run(step[1], func(t *testing.T) {
			checkRequest(t, strings.NewReplacer("FUNCTION", step[0], "INPUT", step[1]).Replace(renderRequest), func(text string) string {
				body := documenttest.Parse(t, text)
				return renderReports(t, s, body, false) + renderReports(t, s, body, true)
			})
		})
	}
}

func renderReports(t *testing.T, s *service.Service, body document.Value, inStandIn bool) string {
	result, err := s.Render(t.Context(), service.RenderRequest{
		Redact: body.Get("redact"), Composite: body.Get("composite"), Composition: body.Get("composition"),
		Observed: body.Get("observed").Items(), RequiredResources: body.Get("required").Items(), InStandIn: inStandIn,
	}, service.Options{Simulate: !inStandIn})
	if err != nil {
		if fault.From(err).Code == fault.InvalidRequest {
			t.Fatal(err)
		}
		return fmt.Sprintln(fault.From(err).Faults)
	}
	xr := result.Composite
	values := []document.Value{result.Context, xr.Desired, xr.Object, reconcile.WithFixedTimes(xr.Object), xr.ConnectionDetails}
	reports := fmt.Sprintln(result.Results, result.Trace.Diagnostics.All())
	for _, resource := range result.Resources {
		values = append(values, resource.Desired, resource.Object)
		reports += fmt.Sprintln(resource.Errors)
	}
	for _, v := range values {
		reports += fmt.Sprintln(v.Redacted())
	}
	return reports
}
