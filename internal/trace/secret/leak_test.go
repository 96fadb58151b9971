package secret_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
)

// Each request runs with two secrets. If its reports are the same for both, they hold neither, in any encoding.
// The results must differ often, or the requests would not be passing the secret on.
func checkForLeaks(t *testing.T, path string, results []string, newRequest func(*chooser) func(password string) string) {
	t.Helper()
	const requests = 600
	server := handlerstest.NewServer(t)
	c := &chooser{rand.New(rand.NewPCG(1, 2))}
	passedOn := 0
	for range requests {
		request := newRequest(c)
		var reports, whole [2]string
		for i := range reports {
			password := fmt.Sprintf("pw%08d", c.IntN(1e8))
			reply := server.Post(path, request(password), "Content-Type", "application/yaml")
			if reply.Code == 400 {
				t.Fatalf("%s\nis refused: %s", request(password), reply.Body)
			}
			whole[i] = reply.Body.String()
			reports[i] = document.FromJSON(strings.TrimSpace(whole[i])).Without(results...).String()
		}
		if reports[0] != reports[1] {
			t.Fatalf("the reports depend on the secret in\n%s\n%s\n%s", request("PASSWORD"), reports[0], reports[1])
		}
		if whole[0] != whole[1] {
			passedOn++
		}
	}
	if passedOn < requests/5 {
		t.Errorf("only %d of %d results hold the secret", passedOn, requests)
	}
}

type chooser struct{ *rand.Rand }

func (c *chooser) of(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *chooser) some(most int, separator string, one func() string) string {
	parts := make([]string, 1+c.IntN(most))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, separator)
}

func (c *chooser) transform() string {
	return c.of(
		`{type: string, string: {type: Convert, convert: `+c.of("ToUpper", "ToBase64", "ToJson", "ToSha256", "ToAdler32")+`}}`,
		`{type: string, string: {type: Format, fmt: "<%v>"}}`,
		`{type: string, string: {type: Regexp, regexp: {match: "`+c.of(".$", "^never")+`"}}}`,
		`{type: convert, convert: `+c.of("{toType: bool}", "{toType: object, format: json}", "{toType: float64, format: quantity}")+`}`,
		`{type: map, map: {a: b}}`,
		`{type: match, match: {patterns: [{literal: a, result: b}], fallbackTo: Input}}`,
		`{type: cel, cel: {expression: "`+c.expression("value")+`"}}`,
	)
}

func (c *chooser) expression(more ...string) string {
	operand := c.of(append(more, "source.token", "source.items[0].data.pw", "source.items[0]", "source", "target", "target.?a.orValue('')",
		"source['to' + 'ken']", "source.items.map(i, i.data)", "source.login.password")...)
	return strings.ReplaceAll(c.of("X", "[X]", "toJSON(X)", "{toJSON(X): 1}", "int(X)", "{}[X]", "toJSON(X).reverse()", "quantity(X).isInteger()"), "X", "dyn("+operand+")")
}

func (c *chooser) step() string {
	from := c.of("token", "items[0].data.pw", "items[0].data", "items", "login.password", "login", "plain")
	field := func() string { return c.of("a", "b", "c.d", "stringData.pw", "stringData.file", "stringData.new") }
	transforms := ""
	if c.IntN(2) == 0 {
		transforms = ", transforms: [" + c.some(2, ", ", c.transform) + "]"
	}
	switch c.IntN(13) {
	case 0, 1:
		return fmt.Sprintf(`{fromFieldPath: "%s", toFieldPath: %s%s}`, from, field(), transforms)
	case 2:
		return fmt.Sprintf(`{type: %s, fromFieldPath: %s, toFieldPath: %s%s}`,
			c.of("ToEnvironmentFieldPath", "FromEnvironmentFieldPath", "ToCompositeFieldPath"), field(), c.of("a", "b"), transforms)
	case 3:
		return fmt.Sprintf(`{type: CombineFromComposite, toFieldPath: %s%s,
			combine: {strategy: string, string: {fmt: "%%v@%%v"}, variables: [{fromFieldPath: plain}, {fromFieldPath: "%s"}]}}`, field(), transforms, from)
	case 4:
		return fmt.Sprintf(`{type: Set, toFieldPath: %s, expression: "%s"}`, field(), c.expression())
	case 5:
		return fmt.Sprintf(`{type: Assert, expression: "[%s] %s []"}`, c.expression(), c.of("==", "!="))
	case 6:
		return fmt.Sprintf(`{type: Move, fromFieldPath: %s, toFieldPath: %s, policy: {toFieldPath: Replace}}`, field(), field())
	case 7:
		return c.of(`{type: Remove, fieldPath: stringData}`, `{type: SearchReplace, byValueRegex: "pw(\\d{8})", putValue: "x${1}"}`,
			`{type: SearchReplace, byPath: "stringData.*"}`)
	case 8:
		return c.of(`{type: MergePatch}`, `{type: MergePatch, fromFieldPath: login}`, `{type: JSONPatch, fromFieldPath: operations}`,
			`{type: StrategicMergePatch, fromFieldPath: "items[0]"}`, `{type: ServerSideApply, fromFieldPath: "items[0]", force: true}`)
	case 9:
		return fmt.Sprintf(`{type: JSONPatch, patch: [{op: %s, from: /stringData/pw, path: /a}]}`, c.of("copy", "move"))
	case 10:
		return fmt.Sprintf(`{fromFieldPath: "%s", toFieldPath: key, within: {fieldPath: %s}%s}`, from, c.of("stringData.file", "stringData.broken", "config"), transforms)
	case 11:
		return fmt.Sprintf(`{type: PatchSet, patchSetName: inner, within: {fieldPath: %s}}`, c.of("stringData.file", "stringData.broken"))
	default:
		return fmt.Sprintf(`{fromFieldPath: "%s", toFieldPath: value, %s%s}`, from, c.of(`where: {name: one}`, `forEach: "list[*]"`), transforms)
	}
}

func TestNoStepLeaks(t *testing.T) {
	checkForLeaks(t, "/v1/patch", []string{"target", "source", "environment"}, func(c *chooser) func(string) string {
		steps := strings.ReplaceAll(c.some(4, ", ", c.step), "\n\t\t\t", " ")
		return func(password string) string {
			return strings.NewReplacer("PASSWORD", password, "STEPS", steps).Replace(`
redact: [token, "operations[*].path"]
schemas: {source: {properties: {login: {properties: {password: {writeOnly: true}}}}}}
source:
  plain: x
  token: PASSWORD
  login: {password: PASSWORD}
  items: [{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {pw: PASSWORD}}]
  operations: [{op: test, path: /PASSWORD, value: 1}]
target:
  apiVersion: v1
  kind: Secret
  metadata: {name: s}
  stringData: {pw: PASSWORD, file: "key: PASSWORD", broken: "key: !!int PASSWORD"}
  config: "key: 1"
  list: [{name: one}]
spec:
  patchSets: [{name: inner, patches: [{type: ToEnvironmentFieldPath, fromFieldPath: key, toFieldPath: a}]}]
  patches: [STEPS]`)
		}
	})
}

// secretAction is a pipeline of a template that gives something made from the secret.
func (c *chooser) secretAction() string {
	action := c.of(`.credentials.login.credentialData.data.pw | b64dec`, `(getCredentialData . "login").pw | toString`,
		`(getComposedConnectionDetails . "db").pw`, `.observed.resources.db.connectionDetails | toJson`, `.observed.resources.s.resource.data.pw`,
		`.observed.resources | toYaml | sha1sum`, `.observed.composite.resource.spec.token`, `$kept.p`, `toJson $kept`, `values $kept | first`)
	for range c.IntN(4) {
		action = fmt.Sprintf(c.of(`%s | upper`, `%s | b64enc`, `%s | trunc -3 | print "x"`, `list 1 (%s) | last`, `list (%s) | join ","`, `(dict "k" (%s)).k`,
			`dict (%s) 1 | keys | first`, `include "echo" (%s)`, `(merge dict (dict "k" (%s))).k`, `dig "k" "" (dict "k" (%s))`, `or "" (%s)`,
			`index (list (%s)) 0`, `(deepCopy (dict "k" (%s))).k`, `pluck "k" (dict "k" (%s)) | first`, `%s | printf "x%%x"`), action)
	}
	return action
}

func (c *chooser) templateLine() string {
	return fmt.Sprintf(c.of("a: {{ %s | sha256sum | quote }}", "b: x{{ %s | b64enc }}", "c: [{{ range list (%s) }}{{ quote . }}{{ end }}]",
		"d: {{ with %s }}{{ toJson . }}{{ end }}", "e: {{ $v := %s }}{{ quote $v }}", "f: {k{{ %s | adler32sum }}: {{ .missing }} }",
		`g: {{ $_ := set $kept "q" (%s) }}{{ quote $kept.q }}`, "h: |\n    {{ %s | b64enc }}", "i: {{ fail (%s) }}", "j: k: {{ %s | b64enc }}",
		`l: {{ %s | mustToDate "2006" }}`), c.secretAction())
}

func TestNoTemplateLeaks(t *testing.T) {
	checkForLeaks(t, "/v1/render?objects=false", []string{"composite", "resources", "context"}, func(c *chooser) func(string) string {
		template := `{{ define "echo" }}{{ . }}{{ end }}{{ $kept := dict "p" .observed.composite.resource.spec.token }}
kind: Part
metadata: {annotations: { {{ setResourceNameAnnotation "part" }} }}
spec:
  ` + c.some(3, "\n  ", c.templateLine)
		return func(password string) string {
			return strings.NewReplacer("PASSWORD", password, "BASE64", pipeline.Base64(password).Str(), "TEMPLATE", document.NewString(template).String()).Replace(`
redact: [spec.token]
composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: app}, spec: {token: PASSWORD}}
credentials: [{apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: login}, stringData: {pw: PASSWORD}}]
observedConnectionDetails: {db: {pw: BASE64}}
observed:
- {apiVersion: example.org/v1, kind: DB, metadata: {name: db, annotations: {crossplane.io/composition-resource-name: db}}}
- {apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {crossplane.io/composition-resource-name: s}}, data: {pw: BASE64}}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    mode: Pipeline
    pipeline:
    - step: template
      functionRef: {name: function-go-templating}
      credentials: [{name: login, source: Secret, secretRef: {namespace: ns, name: login}}]
      input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: Inline, inline: {template: TEMPLATE}}
    - step: patches
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources: [{name: part, patches: [{fromFieldPath: spec.token, toFieldPath: spec.a}, {type: Remove, fieldPath: spec.b}]}]`)
		}
	})
}

func TestWhatGoesIntoASecretIsHiddenOnItsWholeWay(t *testing.T) {
	server := handlerstest.NewServer(t)
	const toUpper = `transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]`
	for _, steps := range []string{
		`{fromFieldPath: pw, toFieldPath: stringData.pw, ` + toUpper + `}`,
		`{fromFieldPath: pw, toFieldPath: "stringData[*]", ` + toUpper + `}`,
		`{fromFieldPath: pw, toFieldPath: stringData.pw, transforms: [{type: convert, convert: {toType: int}}]}`,
		`{type: Set, toFieldPath: stringData.pw, expression: "source.pw.upperAscii()"}`,
		`{type: Set, toFieldPath: stringData, value: {pw: made-up}}`,
		`{type: Set, toFieldPath: "stringData[*]", expression: "source.pw.upperAscii()"}`,
		`{type: MergePatch, fromFieldPath: patch}`,
		`{fromFieldPath: pw, toFieldPath: a, ` + toUpper + `}, {type: Move, fromFieldPath: a, toFieldPath: stringData.pw}`,
		`{type: Set, toFieldPath: kind, value: Other}, {fromFieldPath: pw, toFieldPath: data.pw}, {type: Set, toFieldPath: kind, value: Secret}`,
	} {
		request := `{source: {pw: made-up, patch: {stringData: {pw: made-up}}}, target: {kind: Secret, stringData: {old: x}}, spec: [` + steps + `]}`
		for query, isShown := range map[string]bool{"": false, "?secrets=show": true} {
			reply := documenttest.Parse(t, server.Post("/v1/patch"+query, request, "Content-Type", "application/yaml").Body.String())
			if reports := reply.Without("target").String(); strings.Contains(strings.ToLower(reports), "made-up") != isShown {
				t.Errorf("%s%s gives %s", steps, query, reports)
			}
		}
	}
}

func TestTheResultsOfAFunctionHideSecrets(t *testing.T) {
	server := handlerstest.NewServer(t)
	for _, config := range []string{
		`{kind: ConfigMap, data: {by-path: data.pw, put-value: new}}`,
		`{apiVersion: fn.patchbay.dev/v1, kind: Patch, spec: [{type: Set, toFieldPath: data.pw, value: new}]}`,
	} {
		list := `{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [{kind: Secret, data: {pw: old}}], functionConfig: ` + config + `}`
		reply := documenttest.Parse(t, server.Post("/v1/krm", list, "Content-Type", "application/yaml").Body.String())
		documenttest.AssertEqual(t, reply.Get("results").Item(0).Get("field"), `{path: data.pw, currentValue: (secret), proposedValue: (secret)}`)
		documenttest.AssertEqual(t, reply.Get("items").Item(0).Get("data"), `{pw: new}`)
	}
}

func TestASummaryHidesThePathsOfAPatchFromTheSource(t *testing.T) {
	const request = `{source: [{op: add, path: /made-up, value: {}}, {op: remove, path: /made-up/key}], spec: [{type: JSONPatch}]}`
	server := handlerstest.NewServer(t)
	for query, isShown := range map[string]bool{"?trace=summary": false, "?trace=full": true} {
		reply := server.Post("/v1/patch"+query, request, "Content-Type", "application/yaml")
		if reply.Code != 422 || strings.Contains(reply.Body.String(), "made-up") != isShown {
			t.Errorf("%s gives %s", query, reply.Body)
		}
	}
}
