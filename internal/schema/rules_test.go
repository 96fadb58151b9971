package schema_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

const ruledSpec = `{type: object, properties: {
	s: {type: string}, i: {type: integer}, f: {type: number}, port: {x-kubernetes-int-or-string: true},
	wait: {type: string, format: duration}, data: {type: string, format: byte}, a-b: {type: string}, namespace: {type: string},
	list: {type: array, items: {type: integer}},
	set: {type: array, items: {type: string}, x-kubernetes-list-type: set},
	labels: {type: object, additionalProperties: {type: string}},
	ports: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {
		type: object, required: [name], properties: {name: {type: string}, number: {type: integer}}}}}}`

var ruledValues = []string{
	`{s: 5Gi, i: 2, f: 2, port: 80, wait: 2h, data: YQ==, a-b: x, namespace: a, list: [1, 2], set: [a, b], labels: {a.b: c},
		ports: [{name: a, number: 1}, {name: b, number: 2}]}`,
	`{s: "https://a.b/c?d=1", i: 1, f: 0.5, port: http, wait: 1s, data: YWI=, list: [2, 2, 1], set: [b, a], labels: {},
		ports: [{name: b, number: 1}, {name: a, number: 1}]}`,
	`{s: 10.0.0.1, set: [c], ports: [{name: c}]}`,
	`{}`,
}

// rulesByPlace holds rules, by the path to their schema below ruledSpec.
var rulesByPlace = map[string][]string{
	"": {
		`rule: "self.i > 1 && self.f >= 2.0"`,
		`rule: "has(self.a__dash__b) == has(self.namespace)"`,
		`rule: "self.?i.or(optional.of(0)).orValue(1) > 0"`,
		`rule: "type(self.port) == int ? self.port > 0 : self.port.startsWith('x')"`,
		`rule: "self.wait > duration('1m') && size(self.data) == 1"`,
		`rule: "self.set + ['a'] == ['b', 'a']"`,
		`rule: "self.list.isSorted() && self.list.sum() == 3"`,
		`rule: "!has(self.list) || self.list.distinct() == self.list"`,
		`rule: "sets.contains(self.set, ['a']) && self.i in [1, 2, 3]"`,
		`rule: "self.labels.all(k, v, k.contains('.') && v != '')"`,
		`rule: "self.list.transformMap(i, v, v * 2).size() == 2"`,
		`rule: "self.ports.all(p, self.ports.exists_one(q, q.number == p.number))"`,
		`rule: "self.?s.optMap(s, s.size()).orValue(0) > 3"`,
		`{rule: "self.i > 1", messageExpression: "'%d is small'.format([self.i])", fieldPath: .i}`,
		`{rule: "false", message: " never ", messageExpression: "self.s + '\\n'  + self.s", fieldPath: ".labels['a']"}`,
		`{rule: "false", messageExpression: "self.s", fieldPath: .absent}`,
		`rule: "self == oldSelf"`,
		`{rule: "!oldSelf.hasValue() || oldSelf.value().i <= self.i", optionalOldSelf: true}`,
	},
	"properties.s": {
		`rule: "self.matches('^[0-9]') && self.find('[A-Z].') == 'Gi'"`,
		`rule: "self.findAll('[0-9]+').size() == 4 && self.findAll('0', 1) == ['0']"`,
		`rule: "isQuantity(self) && quantity(self).add(1).isGreaterThan(quantity('1G'))"`,
		`rule: "url(self).getQuery()['d'] == ['1']"`,
		`rule: "isIP(self) && cidr('10.0.0.0/8').containsIP(self)"`,
		`rule: "!format.dns1123Subdomain().validate(self).hasValue()"`,
		`rule: "self.replace('.', '-').split('-').join('').lowerAscii().size() < 6"`,
	},
	"properties.set":                         {`rule: "self == oldSelf"`},
	"properties.list.items":                  {`rule: "self > 1"`, `rule: "self == oldSelf"`},
	"properties.labels.additionalProperties": {`rule: "self == 'x'"`},
	"properties.ports.items":                 {`rule: "self.number >= oldSelf.number"`},
}

func TestRulesAgreeWithKubernetes(t *testing.T) {
	verdicts := map[bool]int{}
	for place, rules := range rulesByPlace {
		path := document.Keys(strings.FieldsFunc(place+".x-kubernetes-validations", func(r rune) bool { return r == '.' })...)
		for _, rule := range rules {
			spec := documenttest.Parse(t, ruledSpec).WithAt(path, document.NewArray(documenttest.Parse(t, rule)))
			crd := crdWith(t, spec)
			ours, theirs := compile(t, crd), kubernetesRules(t, crd)
			for _, value := range ruledValues {
				doc := thingWith(t, documenttest.Parse(t, value))
				for _, old := range []document.Value{{}, thingWith(t, documenttest.Parse(t, ruledValues[0]))} {
					report, err := ours.CheckUpdate(documenttest.Budget(), old, doc)
					var got []string
					for _, v := range report.Violations {
						text := v.Detail
						if text == "" {
							text = strings.TrimPrefix(v.Message, "breaks a rule: ")
						}
						got = append(got, v.Path.String()+": "+text)
					}
					want := theirs(old, doc)
					verdicts[len(want) == 0]++
					if err != nil || !slices.Equal(got, want) {
						t.Errorf("%s on %s, after %s\nwe find  %q, %v\nit finds %q", rule, doc, old, got, err, want)
					}
				}
			}
		}
	}
	if min(verdicts[true], verdicts[false]) < 50 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}

func kubernetesRules(t *testing.T, crd document.Value) func(old, doc document.Value) []string {
	t.Helper()
	var written apiextensionsv1.JSONSchemaProps
	var props apiextensions.JSONSchemaProps
	text := crd.Dig("spec", "versions").Item(0).Dig("schema", "openAPIV3Schema").String()
	if err := json.Unmarshal([]byte(text), &written); err != nil {
		t.Fatal(err)
	}
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &props, nil); err != nil {
		t.Fatal(err)
	}
	s, err := structural.NewStructural(&props)
	if err != nil {
		t.Fatal(err)
	}
	validator := cel.NewValidator(s, true, celconfig.PerCallLimit)
	asWeSpell := strings.NewReplacer("failed rule: ", "", "labels[a]", "labels.a")
	return func(old, doc document.Value) []string {
		errs, _ := validator.Validate(t.Context(), nil, s, document.ToAny(doc), document.ToAny(old), celconfig.RuntimeCELCostBudget)
		var found []string
		for _, err := range errs {
			found = append(found, asWeSpell.Replace(err.Field+": "+err.Detail))
		}
		return found
	}
}

func TestRulesHaveTheGuardsOfSteps(t *testing.T) {
	long := strings.Repeat("a", 80_000)
	for name, c := range map[string]struct{ rule, value, setting string }{
		"replace":           {"self.replace('', self) != ''", long, "max-cel-cost"},
		"a huge quantity":   {"isQuantity(self)", "1e999999999", "max-cel-cost"},
		"a tiny quantity":   {"quantity(self).isInteger()", "1e-999999999", "max-cel-cost"},
		"counted repeats":   {"self.matches('" + strings.Repeat("[a-z]{1000}", 50) + "!')", long, "max-cel-cost"},
		"find":              {"self.find('" + strings.Repeat("[a-z]{1000}", 50) + "!') == ''", long, "max-cel-cost"},
		"a computed regexp": {"'a'.matches(self)", "(?i)" + strings.Repeat("[B-\U0001e942]", 4000), "max-duration"},
		"precision":         {"self.format([1.0]) != ''", "%.999999999f", "max-cel-cost"},
		"sets":              {"sets.contains(self.split(''), self.split(''))", long, "max-cel-cost"},
		"Kubernetes' limit": {"self.contains(self)", long, "max-cel-cost"},
		"doubling":          {"[self]" + strings.Repeat(".map(s, s + s)", 30) + " != []", "ab", "max-cel-cost"},
	} {
		t.Run(name, func(t *testing.T) {
			rules := document.NewArray(document.NewObject(document.Field("rule", document.NewString(c.rule))))
			s := compile(t, crdWith(t, documenttest.Parse(t, "type: string").With("x-kubernetes-validations", rules)))
			_, err := s.Check(documenttest.Budget(), thingWith(t, document.NewString(c.value)))
			if err == nil || fault.From(err).Limit != c.setting {
				t.Errorf("got %v, want the limit %s", err, c.setting)
			}
		})
	}
}
