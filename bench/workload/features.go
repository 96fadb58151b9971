package workload

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Marker stands in a body wherever each request gets a number of its own.
const Marker = "n-0000000000"

// MarkerPath is where a document has its Marker.
var MarkerPath = document.Keys("metadata", "annotations", "request")

const (
	scale  = `[{"type": "Set", "toFieldPath": "spec.replicas", "value": 7}]`
	mirror = `[{"type": "SearchReplace", "byPath": "**.image", "byValueRegex": "^images[.]example[.]org/(.+)$", "putValue": "cache.example.org/${1}"}]`
)

// Features returns a request for each feature that All leaves out. Each holds the Marker once.
func Features() []Workload {
	large := marked(Deployment(30))
	schema := schemaFor(large)
	return []Workload{
		checked("openapi-schema", large, schema),
		checked("json-schema", large, schema.With("$schema", document.NewString("https://json-schema.org/draft/2020-12/schema"))),
		checked("crd", large.With("apiVersion", document.NewString("example.org/v1")), definitionOf(schema)),
		checked("built-in-kind", large, document.NewString("kubernetes")),
		build("text", "/v1/patch",
			document.Field("targetText", document.NewString(yamlStream(deployments(100)))),
			document.Field("spec", Parse(scale))),
		build("search", "/v1/patch",
			document.Field("target", listOf(deployments(100))),
			document.Field("spec", Parse(mirror))),
		batch(1000),
		Compare(),
	}
}

// Deployment has an even number of containers.
func Deployment(containers int) document.Value {
	target := readPart("deployment.yaml").Get("target").WithAt(document.Keys("metadata", "managedFields"), document.Value{})
	path := document.Keys("spec", "template", "spec", "containers")
	items := slices.Repeat(target.At(path).Items(), containers/2)
	for i := 2; i < len(items); i++ {
		items[i] = items[i].With("name", document.NewString(fmt.Sprint("helper-", i)))
	}
	return target.WithAt(path, document.NewArray(items...))
}

// Compare is two documents of 1 MB, with one value changed and one key added.
func Compare() Workload {
	before := deployments(650)
	after := slices.Clone(before)
	after[100] = after[100].WithAt(document.Keys("spec", "replicas"), Parse("7"))
	after[400] = after[400].WithAt(document.Keys("metadata", "labels", "track"), document.NewString("canary"))
	before[0] = before[0].WithAt(MarkerPath, document.Value{})
	return build("compare", "/v1/compare", document.Field("before", listOf(before)), document.Field("after", listOf(after)))
}

// Shipment is a record of 300 bytes, on one line.
func Shipment(n int) string {
	const format = `{"id":%d,"state":"packed","carrier":{"name":"Carrier %d","service":"ground"},` +
		`"address":{"street":"%[1]d Harbour Road","city":"Wellington","country":"NZ"},` +
		`"parcels":[{"grams":%[3]d,"fragile":false},{"grams":250,"fragile":true}],` +
		`"debug":{"host":"packer-%[2]d","note":"weighed twice at the second station"}}`
	return fmt.Sprintf(format, n, n%9, 100+n%4000)
}

func batch(size int) Workload {
	const steps = `[
		{"fromFieldPath": "id", "toFieldPath": "reference"},
		{"fromFieldPath": "carrier.name", "toFieldPath": "route.by"},
		{"fromFieldPath": "address.city", "toFieldPath": "route.to"},
		{"fromFieldPath": "parcels", "toFieldPath": "contents"}]`
	items := make([]string, size)
	for i := range items {
		items[i] = `{"source":` + Shipment(i) + "}"
	}
	items[0] = strings.Replace(items[0], "Wellington", Marker, 1)
	return build("batch", "/v1/patch/batch",
		document.Field("spec", Parse(steps)),
		document.Field("target", Parse(`{"kind": "Label"}`)),
		document.Field("items", Parse("["+strings.Join(items, ",")+"]")))
}

func checked(name string, target, schema document.Value) Workload {
	return build(name, "/v1/patch",
		document.Field("target", target),
		document.Field("spec", Parse(scale)),
		document.Field("schemas", document.NewObject(document.Field("target", schema))))
}

// schemaFor declares each field of a value. The first item of a list speaks for all.
func schemaFor(v document.Value) document.Value {
	switch v.Kind() {
	case document.Object:
		properties := document.NewObject()
		for key, field := range v.Members() {
			properties = properties.With(key, schemaFor(field))
		}
		return Parse(`{"type": "object"}`).With("properties", properties)
	case document.Array:
		return Parse(`{"type": "array"}`).With("items", schemaFor(v.Item(0)))
	case document.String:
		return Parse(`{"type": "string", "minLength": 1}`)
	case document.Bool:
		return Parse(`{"type": "boolean"}`)
	default:
		return Parse(`{"type": "integer", "maximum": 65535}`)
	}
}

func definitionOf(schema document.Value) document.Value {
	const format = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "deployments.example.org"},
		"spec": {"group": "example.org", "scope": "Namespaced", "names": {"kind": "Deployment", "plural": "deployments"},
			"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": %s}}]}}`
	schema = schema.
		WithAt(document.Keys("properties", "metadata"), Parse(`{"type": "object"}`)).
		WithAt(document.Keys("properties", "spec", "x-kubernetes-validations"), Parse(`[{"rule": "self.replicas > 0"}]`))
	return Parse(fmt.Sprintf(format, schema))
}

func marked(v document.Value) document.Value {
	return v.WithAt(MarkerPath, document.NewString(Marker))
}

func deployments(count int) []document.Value {
	base := Deployment(2)
	all := make([]document.Value, count)
	for i := range all {
		all[i] = base.WithAt(document.Keys("metadata", "name"), document.NewString(fmt.Sprint("catalog-", i)))
	}
	all[0] = marked(all[0])
	return all
}

func listOf(items []document.Value) document.Value {
	return document.NewObject(document.Field("items", document.NewArray(items...)))
}

func yamlStream(documents []document.Value) string {
	var text []byte
	for _, v := range documents {
		text, _ = yaml.Append(append(text, "---\n"...), v, math.MaxInt)
	}
	return string(text)
}
