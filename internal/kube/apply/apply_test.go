package apply_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
)

func TestApplyStories(t *testing.T) {
	widget := widgetKind(t)
	for _, story := range documenttest.ParseFile(t, "testdata/stories.yaml") {
		t.Run(story.Get("story").Str(), func(t *testing.T) {
			request := apply.Request{Live: story.Get("live")}
			if story.Dig("object", "kind").Str() == "Widget" {
				request.Custom = widget
			}
			for _, step := range story.Get("steps").Items() {
				request.Config = applytest.Updated(story.Get("object"), step.Get("applies"))
				request.Manager, request.Force = step.Get("manager").Str(), step.Get("force").IsTrue()
				result, err := apply.ServerSide(documenttest.Budget(), request)
				checkStep(t, step, result.Object, err)
				request.Live = result.Object.Or(request.Live)
			}
		})
	}
}

func checkStep(t *testing.T, step, object document.Value, err error) {
	t.Helper()
	if phrase := step.Get("fails").Str(); phrase != "" {
		assertFault(t, err, fault.StepFailed, phrase)
		return
	}
	if got, want := applytest.OutcomeOf(err), step.Get("outcome").Or(document.NewString("applied")).Str(); got != want {
		t.Fatalf("got %s (%v), want %s", got, err, want)
	}
	for path, want := range step.Get("leaves").Members() {
		documenttest.AssertEqual(t, object.Dig(strings.Split(path, " > ")...).Or(document.NewString("nothing")), want.String())
	}
	if want := step.Get("owners"); want.Exists() {
		owners := document.NewObject()
		for _, entry := range object.At(managedFields).Items() {
			owners = owners.With(entry.Get("manager").Str(), entry.Get("fieldsV1"))
		}
		documenttest.AssertEqual(t, owners, want.String())
	}
}

func TestApplyKeepsOrderAndSpelling(t *testing.T) {
	live := documenttest.Parse(t, `{"spec":{"z":1.50,"big":123456789012345678901234567890,"a":1e2},"kind":"Thing","apiVersion":"x/v1"}`)
	config := documenttest.Parse(t, `{"apiVersion":"x/v1","kind":"Thing","spec":{"y":2.0,"a":100,"b":true}}`)
	got := mustApply(t, apply.Request{Live: live, Config: config, Manager: "alice"}).Object.Without("metadata").String()
	if want := `{"spec":{"z":1.50,"big":123456789012345678901234567890,"a":1e2,"y":2.0,"b":true},"kind":"Thing","apiVersion":"x/v1"}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACreateKeepsTheConfigurationsOrder(t *testing.T) {
	const config = `{"spec":{"z":1,"a":2},"kind":"Thing","apiVersion":"x/v1"}`
	if got := mustApply(t, apply.Request{Config: documenttest.Parse(t, config), Manager: "alice"}).Object.Without("metadata"); got.String() != config {
		t.Errorf("got %s", got)
	}
}

func TestApplySharesWhatItLeavesAlone(t *testing.T) {
	live, config := deployment(t)
	if again := mustApply(t, apply.Request{Live: live, Config: config, Manager: "ci"}).Object; !document.Identical(again, live) {
		t.Errorf("an apply that changes nothing made a new object: %s", again)
	}
	scaled := mustApply(t, apply.Request{Live: live, Config: scaledUp(config), Manager: "ci"}).Object
	if !document.Identical(scaled.Dig("spec", "template"), live.Dig("spec", "template")) {
		t.Error("the template was copied")
	}
}

func TestApplyWritesNoTime(t *testing.T) {
	live, config := deployment(t)
	appliersTime := slices.Concat(managedFields, document.Path{document.Index(0), document.Key("time")})
	live = live.WithAt(appliersTime, document.NewString("2026-01-01T00:00:00Z"))
	for name, c := range map[string]struct {
		request apply.Request
		kept    bool
	}{
		"nothing changes":         {apply.Request{Live: live, Config: config, Manager: "ci"}, true},
		"another manager applies": {apply.Request{Live: live, Config: config, Manager: "other"}, true},
		"its own fields change":   {apply.Request{Live: live, Config: scaledUp(config), Manager: "ci"}, false},
	} {
		object := mustApply(t, c.request).Object
		if kept := object.At(appliersTime).Exists(); kept != c.kept || strings.Count(object.String(), `"time"`) > 1 {
			t.Errorf("%s: got %s", name, object.At(managedFields))
		}
	}
}

func TestApplySaysWhatItHadToGuess(t *testing.T) {
	for _, c := range []struct {
		live, config         string
		schema, managedField bool
	}{
		{"", "{apiVersion: x/v1, kind: Thing, spec: {a: 1}}", false, false},
		{"{}", "{apiVersion: x/v1, kind: Thing, spec: {a: {b: []}}}", true, false},
		{"{data: {a: b}}", "{apiVersion: v1, kind: ConfigMap, metadata: {finalizers: [a]}}", false, true},
	} {
		result := mustApply(t, apply.Request{Live: documenttest.Parse(t, c.live), Config: documenttest.Parse(t, c.config), Manager: "alice"})
		if result.SchemaMissing != c.schema || result.ManagedFieldsMissing != c.managedField {
			t.Errorf("%s onto %s: got %+v", c.config, c.live, result)
		}
	}
}

func TestApplyRefusesBadInput(t *testing.T) {
	const (
		configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
		entry     = "{metadata: {managedFields: [{operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: %s}]}}"
	)
	for _, c := range []struct{ live, config, phrase string }{
		{"", "[]", "must be an object, not an array"},
		{"", "{kind: ConfigMap}", "must have an apiVersion and a kind"},
		{"", "{apiVersion: x/v1, kind: Thing, metadata: 1}", "metadata must be an object"},
		{"", "{apiVersion: v1, kind: ConfigMap, metadata: {managedFields: []}}", "must not have metadata.managedFields"},
		{"", "{apiVersion: v1, kind: ConfigMap, data: {a: [hunter2]}}", "data.a must be a string, not an array"},
		{"", "{apiVersion: v1, kind: ConfigMap, dat: {}}", `dat is not a field of this kind; did you mean "data"?`},
		{"", "{apiVersion: v1, kind: ConfigMap, metadata: {finalizers: [hunter2, hunter2]}}", "finalizers[1] has the same key as item 0"},
		{"", "{apiVersion: v1, kind: ConfigMap, metadata: {finalizers: [null]}}", "must be a scalar"},
		{"", `{"apiVersion": "v1", "kind": "Service", "spec": {"ports": [{"port": 1e400}]}}`, "cannot be written in managedFields"},
		{"3", configMap, "must be an object, not an integer"},
		{"{kind: Secret}", configMap, "differ in kind"},
		{"{apiVersion: apps/v1}", configMap, "differ in API group"},
		{"{metadata: {name: hunter2}}", configMap, "differ in metadata.name"},
		{"{apiVersion: autoscaling/v1}", "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}", "only an API server can convert"},
		{"{data: hunter2}", configMap, "in the live object, data must be an object"},
		{"{metadata: {managedFields: 1}}", "{apiVersion: x/v1, kind: Thing}", "managedFields must be an array"},
		{"{metadata: {managedFields: [{operation: Delete}]}}", configMap, "managedFields[0] must have the operation"},
		{"{metadata: {managedFields: [{operation: Apply}]}}", configMap, "must have an apiVersion"},
		{"{metadata: {managedFields: [{operation: Apply, apiVersion: v1}]}}", configMap, "must have the fieldsType"},
		{fmt.Sprintf(entry, "{data: {}}"), configMap, "is not a set of fields"},
		{fmt.Sprintf(entry, `{"f:data": 1}`), configMap, "is not a set of fields"},
	} {
		t.Run(c.phrase, func(t *testing.T) {
			_, err := apply.ServerSide(documenttest.Budget(), apply.Request{Live: documenttest.Parse(t, c.live), Config: documenttest.Parse(t, c.config)})
			if assertFault(t, err, fault.StepFailed, c.phrase); strings.Contains(fault.From(err).Faults[0].Message, "hunter2") {
				t.Errorf("the message quotes a value: %v", err)
			}
		})
	}
}

func TestApplyRefusesWhatWouldTakeTooLong(t *testing.T) {
	config := documenttest.Parse(t, "{apiVersion: v1, kind: ConfigMap}")
	manyOwners := document.NewArray(slices.Repeat([]document.Value{document.NewObject()}, 3000)...)
	for limit, request := range map[string]apply.Request{
		"--max-duration": {Config: config.WithAt(document.Keys("metadata", "finalizers"), words(200_000))},
		"--max-items":    {Config: config, Live: config.WithAt(managedFields, manyOwners)},
	} {
		_, err := apply.ServerSide(documenttest.Budget(), request)
		assertFault(t, err, fault.LimitExceeded, limit)
	}
}

func TestDefaultsInsideDefaultsStopAtTheLimit(t *testing.T) {
	schema := "{type: integer}"
	for range 30 {
		schema = "{type: array, default: [{}, {}], items: {type: object, properties: {a: " + schema + "}}}"
	}
	root := documenttest.Parse(t, "{type: object, properties: {a: "+schema+"}}")
	custom := apply.NewCustom(map[string]func() document.Value{"x/v1": func() document.Value { return root }})
	limits := documenttest.Budget().Limits
	limits.Items = 1000
	_, err := custom.WithDefaults(limits, documenttest.Parse(t, "apiVersion: x/v1"))
	assertFault(t, err, fault.LimitExceeded, "--max-items")
}

func TestALimitInTheLastAppliedConfigurationIsNotAConflict(t *testing.T) {
	config := documenttest.Parse(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {a: new}}")
	live := config.WithAt(document.Keys("data", "a"), document.NewString("old"))
	last := live.WithAt(document.Keys("metadata", "finalizers"), words(20_000))
	live = live.WithAt(document.Keys("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"), document.NewString(last.String()))
	request := apply.Request{Live: live, Config: config, Manager: "kubectl"}
	if _, err := apply.ServerSide(documenttest.Budget(), request); err != nil {
		t.Fatalf("within the limit: %v", err)
	}
	budget := documenttest.Budget()
	budget.Duration = 500 * time.Millisecond // too little for the list's price, however fast the machine
	_, err := apply.ServerSide(budget, request)
	assertFault(t, err, fault.LimitExceeded, "--max-duration")
}

func words(count int) document.Value {
	items := make([]document.Value, count)
	for i := range items {
		items[i] = document.NewString(fmt.Sprint("word-", i))
	}
	return document.NewArray(items...)
}
