package explore_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
)

func newExplorer(t *testing.T, spec string, options explore.Options) *explore.Explorer {
	t.Helper()
	xrd := documenttest.Parse(t, fmt.Sprintf(`{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {
		group: example.org, names: {kind: X, plural: xs},
		versions: [{name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}]}}`, spec))
	explorer, err := explore.New(new(limit.Defaults()), xrd, "example.org/v1", options)
	if err != nil {
		t.Fatal(err)
	}
	return explorer
}

func specsOf(xrs []explore.XR) []string {
	var specs []string
	for _, xr := range xrs {
		specs = append(specs, xr.Get("spec").String())
	}
	return specs
}

func TestTheValuesOfAField(t *testing.T) {
	for schema, wanted := range map[string][]string{
		`{type: string, enum: [a, b, c]}`: {`"a"`, `"b"`, `"c"`},
		`{type: boolean}`:                 {`true`, `false`},
		`{type: integer, minimum: -3, maximum: 70, exclusiveMaximum: true}`:              {`-3`, `0`, `69`},
		`{type: integer, minimum: 15, maximum: 99, multipleOf: 10}`:                      {`20`, `90`},
		`{type: number, minimum: 0.25, maximum: 0.5}`:                                    {`0.25`, `0.5`},
		`{type: string, minLength: 2, maxLength: 6}`:                                     {`"my-fxx"`},
		`{type: string, pattern: "^[a-z]{2}-(east|west)-\\d$"}`:                          {`"aa-east-1"`, `"bb-west-2"`},
		`{type: string, pattern: "^x[0-9]+$", maxLength: 9}`:                             {`"x11111111"`},
		`{type: string, format: ipv4}`:                                                   {`"192.0.2.1"`},
		`{x-kubernetes-int-or-string: true}`:                                             {`0`, `"1"`},
		`{type: object, additionalProperties: {type: boolean}}`:                          {`{}`, `{"key":true}`},
		`{type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string}}`: {`[]`, `["my-f","my-f2","my-f3"]`},
	} {
		t.Run(schema, func(t *testing.T) {
			specs := specsOf(newExplorer(t, "{type: object, required: [f], properties: {f: "+schema+"}}", explore.Options{Most: 100}).XRs())
			for _, value := range wanted {
				if !slices.Contains(specs, `{"f":`+value+`}`) {
					t.Errorf("no XR has %s: %s", value, specs)
				}
			}
		})
	}
}

const exclusive = `{type: object, x-kubernetes-validations: [{rule: "has(self.a) != has(self.b)"}],
	properties: {a: {type: boolean}, b: {type: boolean}, c: {type: string, enum: [p, q]}, d: {type: array, items: {type: integer}}}}`

func TestEveryXRKeepsTheRules(t *testing.T) {
	specs := specsOf(newExplorer(t, exclusive, explore.Options{Most: 100}).XRs())
	if len(specs) < 10 || specs[0] != `{"a":true}` || !strings.Contains(specs[1], `"d":[`) {
		t.Fatalf("the least and the fullest are not first: %s", specs)
	}
	for _, spec := range specs {
		if strings.Contains(spec, `"a"`) == strings.Contains(spec, `"b"`) {
			t.Errorf("the XRD refuses %s", spec)
		}
	}
}

func TestItIsSeededAndBounded(t *testing.T) {
	derive := func(seed string) []string {
		return specsOf(newExplorer(t, exclusive, explore.Options{Most: 8, Seed: seed}).XRs())
	}
	if first := derive("one"); len(first) != 8 || !slices.Equal(first, derive("one")) || slices.Equal(first, derive("two")) {
		t.Errorf("seed one gives %s, and then %s; seed two gives %s", first, derive("one"), derive("two"))
	}
}

func TestShrinkingKeepsTheFaultAndTheRules(t *testing.T) {
	xr := documenttest.Parse(t, `{apiVersion: example.org/v1, kind: X, metadata: {name: x}, spec: {b: true, c: q, d: [1, 7, 3]}}`)
	hasSeven := func(xr document.Value) bool { return strings.Contains(xr.Dig("spec", "d").String(), "7") }
	if got := newExplorer(t, exclusive, explore.Options{}).Shrink(xr, hasSeven).Get("spec").String(); got != `{"b":true,"d":[7]}` {
		t.Errorf("got %s", got)
	}
}

func TestALargeXRDTakesNoMoreXRsAndMissesNoValue(t *testing.T) {
	const fields = 200
	var properties []string
	for i := range fields {
		properties = append(properties, fmt.Sprintf("f%d: {type: string, enum: [a, b, c]}", i))
	}
	explorer := newExplorer(t, `{type: object, x-kubernetes-validations: [{rule: "!has(self.f7) || self.f7 != 'b'"}], properties: {`+
		strings.Join(properties, ", ")+"}}", explore.Options{Most: 1000})
	seen := map[string]bool{}
	count := 0
	explorer.TryAll(explorer.XRs(), func(xrs []explore.XR) (failed []bool) {
		for _, xr := range xrs {
			count++
			failed = append(failed, xr.Dig("spec", "f9").Str() == "c")
			for key, value := range xr.Get("spec").Members() {
				if !failed[len(failed)-1] && !strings.Contains(xr.About, "the fullest") {
					seen[key+value.Str()] = true
				}
			}
		}
		return failed
	})
	if want := 3*fields - 2; len(seen) != want || count > 300 {
		t.Errorf("%d XRs have %d values that pass, want at most 300 with %d", count, len(seen), want)
	}

	unused := explorer.Unused([]document.Value{explorer.XRs()[1].Value}, func(xr document.Value) string { return xr.Dig("spec", "f3").Str() },
		func(name string) bool { return name == "f3" || name == "f4" })
	if len(unused) != fields-1 || slices.ContainsFunc(unused, func(path document.Path) bool { return path.String() == "spec.f3" }) {
		t.Errorf("%d fields are unused, want all but spec.f3", len(unused))
	}
}
