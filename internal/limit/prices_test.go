package limit_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol/protocoltest"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// work does something under some limits, and returns what it was refused with, or "".
type work func(t *testing.T, limits limit.Limits) string

func post(path, body string, changes ...func(*handlerstest.Setup)) work {
	return func(t *testing.T, limits limit.Limits) string {
		setLimits := func(s *handlerstest.Setup) { s.Service.Limits = limits }
		reply := handlerstest.NewServer(t, append(changes, setLimits)...).Post(path, body)
		if reply.Code == http.StatusOK {
			return ""
		}
		return reply.Body.String()
	}
}

func step(text string) work {
	return post("/v1/patch", `{source: {v: a}, target: {l: [{name: a}, {name: b}], s: "k: v\nl: w"}, spec: [`+text+`]}`)
}

func transform(text string) work { return step(`{fromFieldPath: v, transforms: [` + text + `]}`) }

func expression(text string) work {
	return transform(fmt.Sprintf(`{type: cel, cel: {expression: %q}}`, text))
}

func widgetCRD(rules string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ws.example.org},
 spec: {group: example.org, names: {kind: W}, versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object,
 x-kubernetes-validations: [` + rules + `], properties: {days: {type: array, items: {type: string, format: date}}}}}}]}}`
}

const widget = `{apiVersion: example.org/v1, kind: W, metadata: {name: w}, days: ["2030-01-31"]}`

func checkedBy(schema string) work {
	return post("/v1/patch", `{spec: [], target: `+widget+`, schemas: {target: `+schema+`}}`)
}

func fromCatalog(t *testing.T, limits limit.Limits) string {
	name := filepath.Join(t.TempDir(), "crd.yaml")
	if err := os.WriteFile(name, []byte(widgetCRD("")), 0o600); err != nil {
		t.Fatal(err)
	}
	catalog, err := schema.LoadCatalog([]string{name}, &limits)
	if err != nil {
		t.Fatal(err)
	}
	return post("/v1/patch", `{spec: [], target: `+widget+`}`, func(s *handlerstest.Setup) { s.Service.Catalog = catalog })(t, limits)
}

func decodeMessage(t *testing.T, limits limit.Limits) string {
	const text = `{observed: {resources: {a: {resource: {b: 1, c: 2, d: {e: 3}}, connectionDetails: {k: dg==}}}}}`
	message, err := proto.Marshal(protocoltest.Parse(t, text, new(fnv1.RunFunctionRequest)))
	if err == nil {
		_, err = protocol.DecodeRequest(limit.NewBudget(t.Context(), &limits), message)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func comparing(t *testing.T, limits limit.Limits) string {
	options := compare.Options{Budget: limit.NewBudget(t.Context(), &limits)}
	delta, err := options.Compare(documenttest.Parse(t, `{l: [1, 2]}`), documenttest.Parse(t, `{l: [2, 3]}`))
	if err == nil {
		_, err = delta.List(options.Budget)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

var (
	plainStep = step(`{fromFieldPath: v}`)
	pattern   = transform(`{type: string, string: {type: Regexp, regexp: {match: '(?i)([a-z]|\pL)'}}}`)
	cel       = expression(`[value].map(v, [v]) == [] || lists.range(20000).size() > 0`)
	where     = step(`{type: Set, where: {name: a}, toFieldPath: v, value: 1}`)
	within    = step(`{type: Set, within: {fieldPath: s}, toFieldPath: v, value: 1}`)
	guarded   = step(`{type: Set, allowWrites: ["l[*].v"], toFieldPath: "l[0].v", value: 1}`)
	text      = post("/v1/patch", `{spec: [{type: Set, toFieldPath: a, value: 2}], targetText: "a: 1"}`)
	crd       = checkedBy(widgetCRD(""))

	jsonSchema = checkedBy(`{$schema: "https://json-schema.org/draft/2020-12/schema", $id: "https://example.org/w", unevaluatedProperties: true,
 allOf: [{$ref: "#/$defs/a"}, {}], $defs: {a: {properties: {days: {enum: [["2030-01-31"]]}}}}}`)
	pod   = `{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a}, {name: b}, {name: c}]}}`
	apply = post("/v1/patch", `{target: `+pod+`, spec: [{type: ServerSideApply, manager: m, patch: `+pod+`}]}`)
	merge = post("/v1/patch", `{target: `+pod+`, spec: [{type: StrategicMergePatch, patch: `+pod+`}]}`)

	template = post("/v1/render", `{composite: {apiVersion: example.org/v1, kind: X, metadata: {name: x}},
 composition: {spec: {pipeline: [{step: t, functionRef: {name: function-go-templating}, input: {
 apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: Inline, inline: {template:
 "{{ $a := 1 }}{{ $b := $a }}{apiVersion: v1, kind: A, metadata: {annotations: { {{ setResourceNameAnnotation \"a\" }} }}, b: {{ $b }} }"}}}]}}}`)
)

// prices has some ordinary work for each price.
var prices = map[string]struct {
	*limit.Cost
	work
}{
	"CompiledStep":          {&limit.CompiledStep, plainStep},
	"FrozenValue":           {&limit.FrozenValue, plainStep},
	"DescribedValue":        {&limit.DescribedValue, plainStep},
	"StreamStep":            {&limit.StreamStep, plainStep},
	"AppliedValue":          {&limit.AppliedValue, apply},
	"AppliedItemStep":       {&limit.AppliedItemStep, apply},
	"MergedValue":           {&limit.MergedValue, merge},
	"RegexpByte":            {&limit.RegexpByte, pattern},
	"RegexpUnicodeClass":    {&limit.RegexpUnicodeClass, pattern},
	"RegexpFoldedRune":      {&limit.RegexpFoldedRune, pattern},
	"RegexpInstruction":     {&limit.RegexpInstruction, pattern},
	"RegexpGroupSlot":       {&limit.RegexpGroupSlot, pattern},
	"RegexpClassRune":       {&limit.RegexpClassRune, pattern},
	"Regexp":                {&limit.Regexp, pattern},
	"CELByte":               {&limit.CELByte, cel},
	"CELNode":               {&limit.CELNode, cel},
	"CELInference":          {&limit.CELInference, cel},
	"CELTypeStep":           {&limit.CELTypeStep, cel},
	"CELProgram":            {&limit.CELProgram, cel},
	"CELUnit":               {&limit.CELUnit, cel},
	"SchemaNode":            {&limit.SchemaNode, crd},
	"StructuralKey":         {&limit.StructuralKey, crd},
	"StructuralByte":        {&limit.StructuralByte, crd},
	"CopiedValue":           {&limit.CopiedValue, crd},
	"ObjectMeta":            {&limit.ObjectMeta, crd},
	"FormatByte":            {&limit.FormatByte, crd},
	"CatalogByte":           {&limit.CatalogByte, fromCatalog},
	"JSONSchemaValue":       {&limit.JSONSchemaValue, jsonSchema},
	"JSONSchemaObject":      {&limit.JSONSchemaObject, jsonSchema},
	"JSONSchemaPointerByte": {&limit.JSONSchemaPointerByte, jsonSchema},
	"JSONSchemaPair":        {&limit.JSONSchemaPair, jsonSchema},
	"JSONSchemaLookUp":      {&limit.JSONSchemaLookUp, jsonSchema},
	"JSONSchemaNameByte":    {&limit.JSONSchemaNameByte, jsonSchema},
	"JSONSchemaURLByte":     {&limit.JSONSchemaURLByte, jsonSchema},
	"JSONSchemaItemPair":    {&limit.JSONSchemaItemPair, jsonSchema},
	"JSONSchemaComparison":  {&limit.JSONSchemaComparison, jsonSchema},
	"JSONSchemaUnevaluated": {&limit.JSONSchemaUnevaluated, jsonSchema},
	"DecodedMessage":        {&limit.DecodedMessage, decodeMessage},
	"DecodedResource":       {&limit.DecodedResource, decodeMessage},
	"PendingMember":         {&limit.PendingMember, decodeMessage},
	"SearchedValue":         {&limit.SearchedValue, where},
	"NarrowedStep":          {&limit.NarrowedStep, where},
	"GuardedValue":          {&limit.GuardedValue, guarded},
	"GuardLevel":            {&limit.GuardLevel, guarded},
	"EmbeddedByte":          {&limit.EmbeddedByte, within},
	"EmbeddedValue":         {&limit.EmbeddedValue, within},
	"EditedByte":            {&limit.EditedByte, text},
	"TemplateWord":          {&limit.TemplateWord, template},
	"TemplateAction":        {&limit.TemplateAction, template},
	"TemplateVariablePair":  {&limit.TemplateVariablePair, template},
	"ComparedValue":         {&limit.ComparedValue, comparing},
	"ComparedByte":          {&limit.ComparedByte, comparing},
	"ListedChange":          {&limit.ListedChange, comparing},
	"ChangePathByte":        {&limit.ChangePathByte, comparing},
	"PairedItem":            {&limit.PairedItem, comparing},
}

// Real refusals would need large inputs, and several prices refuse in the same words. So each is raised in turn.
func TestEachPriceCanRefuseARequest(t *testing.T) {
	for name, row := range prices {
		t.Run(name, func(t *testing.T) {
			if refusal := row.work(t, limit.Defaults()); refusal != "" {
				t.Fatalf("at the usual price: %s", refusal)
			}
			usual := *row.Cost
			defer func() { *row.Cost = usual }()
			const much = 1 << 30
			*row.Cost = limit.Cost{Doing: "the raised price", Time: min(usual.Time, 1) * time.Hour, Scratch: min(usual.Scratch, 1) * much, Kept: min(usual.Kept, 1) * much}
			if refusal := row.work(t, limit.Defaults()); !strings.Contains(refusal, "the raised price would") {
				t.Errorf("at a raised price: %q", refusal)
			}
		})
	}
}

func TestEachPriceHasARow(t *testing.T) {
	declaration := regexp.MustCompile(`(\w+) += Cost\{`)
	names, _ := filepath.Glob("*.go")
	found := 0
	for _, name := range names {
		source, _ := os.ReadFile(name)
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			found++
			if prices[match[1]].Cost == nil {
				t.Errorf("add a row for %s to prices", match[1])
			}
		}
	}
	if found < len(prices) {
		t.Errorf("only %d prices were found", found)
	}
}

// Each piece of work fits the limit but for the price that it is named for.
func TestEachPriceOfRunningCELCanRefuseARequest(t *testing.T) {
	repeat := strings.Repeat
	for name, run := range map[string]work{
		"CELBytesPerUnit":        expression(`'` + repeat("a", 250) + `'.replace('a', '` + repeat("b", 250) + `') == ''`),
		"CELRegexpStepsPerUnit":  expression(`'` + repeat("a", 1000) + `'.matches('a{500}b')`),
		"CELDigitPairsPerUnit":   expression(`isQuantity(value + '` + repeat("1", 1500) + `')`),
		"CELUnitsPerYAMLByte":    expression(`fromYAML(value + '` + repeat("a", 500) + `')`),
		"CELUnitsPerLiteralKey":  expression(`[{1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6}].all(m, ` + repeat("m == m && ", 8) + `true)`),
		"CELUnitsPerNewItem":     expression(`lists.range(600).size()`),
		"CELUnitsPerOpaqueValue": expression(`[quantity('1')].all(q, ` + repeat("q.isLessThan(q) || ", 40) + `true)`),
		"CELUnitsPerRule":        checkedBy(widgetCRD(repeat(`{rule: "true"},`, 120))),
	} {
		limits := limit.Defaults()
		limits.CELCost = 1000
		if refusal := run(t, limits); !strings.Contains(refusal, "--max-cel-cost") {
			t.Errorf("%s: got %.300q", name, refusal)
		}
	}
}
