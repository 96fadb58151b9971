package schema_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func TestCheck(t *testing.T) {
	entries := slices.Concat(documenttest.ParseFile(t, "testdata/checks.yaml"), documenttest.ParseFile(t, "testdata/json_schema.yaml"))
	for _, entry := range entries {
		t.Run(entry.Get("name").Str(), func(t *testing.T) {
			s := compile(t, entry.Get("schema").Or(entry.Get("definition")).Or(crdWith(t, entry.Get("spec"))))
			for _, c := range entry.Get("cases").Items() {
				assertReport(t, check(t, s, c.Get("doc").Or(thingWith(t, c.Get("spec")))), c)
			}
		})
	}
}

func assertReport(t *testing.T, report schema.Report, want document.Value) {
	t.Helper()
	var violations, unknown []document.Value
	for _, v := range report.Violations {
		if strings.Contains(v.Message, "hunter2") {
			t.Errorf("the message quotes a value: %s", v.Message)
		}
		violations = append(violations, document.NewString(strings.TrimSuffix(v.Path.String()+" "+v.Message+": "+v.Detail, ": ")))
	}
	for _, path := range report.UnknownFields {
		unknown = append(unknown, document.NewString(path.String()))
	}
	documenttest.AssertEqual(t, document.NewArray(violations...), want.Get("violations").Or(document.NewArray()).String())
	documenttest.AssertEqual(t, document.NewArray(unknown...), want.Get("unknown").Or(document.NewArray()).String())
}

func TestCheckReportsOnlyTheFirstViolations(t *testing.T) {
	s := compile(t, documenttest.Parse(t, "{items: {type: string}}"))
	report := check(t, s, document.NewArray(slices.Repeat([]document.Value{document.NewInt(1)}, 100_000)...))
	if count := len(report.Violations); count != fault.MaxFaults || report.Violations[count-1].Path.String() != "[49]" {
		t.Errorf("got %v", report.Violations)
	}
}

func TestCheckStopsAtLimits(t *testing.T) {
	numbers := "[" + strings.Repeat("1,", 150) + "1]"
	for setting, c := range map[string]struct{ source, doc document.Value }{
		"max-items": {
			documenttest.Parse(t, "{allOf: [{items: {$ref: '#'}}, {items: {$ref: '#'}}]}"),
			documenttest.Parse(t, strings.Repeat("[", 60)+strings.Repeat("]", 60)),
		},
		"max-cel-cost": {
			crdWith(t, documenttest.Parse(t, "{type: array, items: {type: integer}, x-kubernetes-validations: [{rule: 'self.all(a, self.all(b, a == b))'}]}")),
			thingWith(t, documenttest.Parse(t, numbers)),
		},
	} {
		budget := documenttest.Budget()
		budget.Items, budget.CELCost = 10_000, 10_000
		if _, err := compile(t, c.source).Check(budget, c.doc); err == nil || fault.From(err).Limit != setting {
			t.Errorf("got %v, want the limit %s", err, setting)
		}
	}
}

func TestWithDefaults(t *testing.T) {
	s := compile(t, crdWith(t, documenttest.Parse(t, `{type: object, default: {}, properties: {
		z: {type: integer, default: 1}, kept: {type: string, nullable: true, default: a},
		list: {type: array, items: {type: object, default: {}, properties: {a: {type: string, default: b}}}}}}`)))
	for spec, want := range map[string]string{
		"":                               `{"z":1,"kept":"a"}`,
		"{kept: null, z: null}":          `{"kept":null,"z":1}`,
		"{list: [null, {a: c}], z: 2.0}": `{"list":[{"a":"b"},{"a":"c"}],"z":2.0,"kept":"a"}`,
	} {
		got, err := s.WithDefaults(documenttest.Budget().Limits, thingWith(t, documenttest.Parse(t, spec)))
		if err != nil || !document.Equal(got.Get("spec"), documenttest.Parse(t, want)) {
			t.Errorf("%s: got %s, %v, want %s", spec, got, err, want)
		}
	}
	if got, err := s.WithDefaults(documenttest.Budget().Limits, documenttest.Parse(t, "kind: Other")); err != nil || got.Len() != 1 {
		t.Errorf("another kind: got %s, %v", got, err)
	}
}

func TestDefaultsCountAgainstTheCallersLimit(t *testing.T) {
	s := compile(t, crdWith(t, documenttest.Parse(t, `{type: array, items: {type: object, properties: {a: {type: string, default: b}}}}`)))
	thing, limits := thingWith(t, documenttest.Parse(t, "[{}, {}, {}]")), *documenttest.Budget().Limits
	limits.Items = 3
	if _, err := s.WithDefaults(&limits, thing); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	limits.Items = 2
	if _, err := s.WithDefaults(&limits, thing); err == nil || fault.From(err).Limit != "max-items" {
		t.Errorf("got %v, want the limit on items", err)
	}
}

func TestGoroutinesMayShareASchemaFromItsFirstUse(t *testing.T) {
	s := compile(t, documenttest.Parse(t, applytest.WidgetCRD))
	var group sync.WaitGroup
	for range 4 {
		config := documenttest.Parse(t, "{apiVersion: example.org/v1, kind: Widget, spec: {rules: [{name: a}], port: true}}")
		group.Go(func() {
			result, _ := apply.ServerSide(documenttest.Budget(), apply.Request{Config: config, Manager: "alice", Custom: s.Custom(config)})
			if report, err := s.Check(documenttest.Budget(), result.Object); err != nil || len(report.Violations) != 1 {
				t.Errorf("got %v, %v", report, err)
			}
		})
	}
	group.Wait()
}
