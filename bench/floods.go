package main

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/patchbay-dev/patchbay/bench/workload"
)

// flood is one costly request, for many clients to send at once.
type flood struct {
	name         string
	query, body  string
	acceptedType string
	path         string // /v1/patch if empty
	// outOfMemory says that it is refused wherever its memory runs out, so its reply varies.
	outOfMemory bool
	statuses    []int // one of which it must get on an idle server
}

var (
	answered    = []int{http.StatusOK}
	refusedFast = []int{http.StatusBadRequest, http.StatusUnprocessableEntity}
)

const largeBodyBytes = 15_000_000

func floods() []flood {
	repeat := strings.Repeat
	const awsPattern = `^[\p{L}\p{Z}\p{N}_.:/=+\-@]{1,256}$`
	return []flood{
		{name: "15 MB of JSON", body: asJSON(workload.PatchLarge(largeBodyBytes)).text(), statuses: answered},
		{name: "15 MB of YAML", body: asJSON(workload.PatchLarge(largeBodyBytes * 4 / 5)).inYAML().text(), statuses: answered},
		{name: "2 KB that builds 32 MB", query: "?trace=none", body: doubledMarker(30), statuses: refusedFast},
		{name: "2 KB that builds 32 MB, with its trace", body: doubledMarker(30), statuses: refusedFast},
		{name: "1 KB that becomes 30 MB of JSON", query: "?trace=none", body: requestForHugeReply, statuses: answered},
		{name: "63 KB that becomes 20 MB of YAML", body: deepList(330, 30_000), acceptedType: "application/yaml", statuses: answered},
		{
			name:     "a rule that would build 10 GB",
			body:     withRule(repeat("a", 2200), "self.s.replace('a', self.s).replace('a', self.s) == ''"),
			statuses: refusedFast,
		},
		{
			name:     "a rule on the quantity 1e999999999",
			body:     withRule("1e999999999", "quantity(self.s).isGreaterThan(quantity('1'))"),
			statuses: refusedFast,
		},
		{
			name:     "a rule with large counted repeats",
			body:     withRule(repeat("a", 60_000), "self.s.matches('"+repeat("(a?){1000}", 200)+"b')"),
			statuses: refusedFast,
		},
		{
			name:     "CEL whose types nest deeply",
			body:     withTransforms("a", celTransform("size([1]"+repeat(".map(a, "+repeat("[", 25)+"a"+repeat("]", 25)+")", 22)+")")),
			statuses: refusedFast,
		},
		{
			name:     "a regexp that folds 4,000 wide ranges",
			body:     withTransforms("a", regexpTransform("(?i)"+repeat("[B-\U0001E942]", 4000))),
			statuses: refusedFast,
		},
		{
			name:     "a new spec each time, with a wide pattern from a real CRD",
			body:     withTransforms("a", regexpTransform(awsPattern+"|"+marker)),
			statuses: answered,
		},
		{name: "600,000 tiny documents", body: editText("b", repeat("a: 1\n---\n", 600_000)), statuses: refusedFast, outOfMemory: true},
		{name: "a flow list of 1.9 million items", body: editText("l[*]", "l: ["+repeat("1,", 1_900_000)+"1]"), statuses: refusedFast, outOfMemory: true},
		{
			name: "1.9 million writes", body: `{"target": [` + repeat("1,", 1_900_000) + `1], "spec": [` + setting("[*]") + "]}",
			statuses: refusedFast, outOfMemory: true,
		},
		{name: "a template that makes 100,000 resources", path: "/v1/render", body: makingResources(100_000), statuses: refusedFast, outOfMemory: true},
	}
}

func setting(path string) string {
	return fmt.Sprintf(`{"type": "Set", "toFieldPath": %q, "value": 2}`, path)
}

func editText(path, text string) string {
	return fmt.Sprintf(`{"spec": [%s], "targetText": %q}`, setting(path), text)
}

func templateInput(template string) string {
	return fmt.Sprintf(`{"apiVersion": "gotemplating.fn.crossplane.io/v1beta1", "kind": "GoTemplate", "source": "Inline", "inline": {"template": %q}}`, template)
}

const smallXR = `{"apiVersion": "example.org/v1", "kind": "X", "metadata": {"name": "x"}}`

func makingResources(count int) string {
	template := fmt.Sprintf("{{ range $i := until %d }}\n---\napiVersion: v1\nkind: A\nmetadata:\n  annotations:\n"+
		"    {{ setResourceNameAnnotation (print $i) }}\n{{ end }}", count)
	return `{"composite": ` + smallXR + `, "composition": {"spec": {"pipeline": [
		{"step": "t", "functionRef": {"name": "function-go-templating"}, "input": ` + templateInput(template) + "}]}}}"
}

// requestForHugeReply is 1 KB, and its reply is 30 MB.
var requestForHugeReply = withTransforms(strings.Repeat("a", 915), doublings(15))

func doubledMarker(times int) string { return withTransforms(marker, doublings(times)) }

func doublings(times int) string {
	const double = `{"type": "string", "string": {"fmt": "%[1]s%[1]s"}}`
	return strings.Repeat(double+", ", times-1) + double
}

func withTransforms(value, transforms string) string {
	return fmt.Sprintf(`{"source": {"a": %q}, "spec": [{"fromFieldPath": "a", "transforms": [%s]}]}`, value, transforms)
}

func celTransform(expression string) string {
	return fmt.Sprintf(`{"type": "cel", "cel": {"expression": %q}}`, expression)
}

func regexpTransform(pattern string) string {
	escaped := strings.ReplaceAll(pattern, `\`, `\\`)
	return `{"type": "string", "string": {"type": "Regexp", "regexp": {"match": "` + escaped + `"}}}`
}

// deepList is small as JSON. As YAML, each of its items is indented by its depth.
func deepList(depth, items int) string {
	list := "[" + strings.Repeat("0,", items) + "0]"
	return `{"spec": [], "target": ` + strings.Repeat(`{"a":`, depth) + list + strings.Repeat("}", depth) + "}"
}

func withRule(value, rule string) string {
	return fmt.Sprintf(`{"spec": [],
		"target": {"apiVersion": "example.org/v1", "kind": "Widget", "metadata": {"name": "w"}, "spec": {"s": %q}},
		"schemas": {"target": {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
			"metadata": {"name": "widgets.example.org"},
			"spec": {"group": "example.org", "names": {"kind": "Widget"}, "versions": [{"name": "v1", "storage": true,
				"schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object",
					"properties": {"s": {"type": "string"}}, "x-kubernetes-validations": [{"rule": %q}]}}}}}]}}}}`, value, rule)
}
