package engine_test

import (
	"strings"
	"testing"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// runWithAllowance leaves only so much of the allowance for repeated work. The deadline is far away, so a refusal
// can come only from a price.
func runWithAllowance(t *testing.T, allowance time.Duration, spec, target string) (document.Value, error) {
	t.Helper()
	limits := limit.Defaults()
	limits.Duration = 4 * time.Hour
	budget := limit.NewBudget(t.Context(), &limits)
	if err := budget.ChargeRepeated(limit.Cost{Time: time.Hour - allowance}, 1); err != nil {
		t.Fatal(err)
	}
	program, err := engine.Compile(budget, documenttest.Parse(t, spec), "")
	if err != nil {
		t.Fatal(err)
	}
	scope := inPlace(document.NewObject(), documenttest.Parse(t, target), document.NewObject())
	scope.Merger = apply.Merger(func(document.Value) *apply.Custom { return nil })
	err = engine.NewRun(budget, trace.New(trace.Options{Level: trace.None}, &limits, 0)).Execute(program, scope)
	return scope.Write[trace.Target].Value(), err
}

func podWithVolumes(count int) string {
	return `{"apiVersion":"v1","kind":"Pod","spec":{"volumes":[` + each(count, `{"name":"v#"}`) + `]}}`
}

func TestWorkThatStepsRepeatIsPriced(t *testing.T) {
	pod := podWithVolumes(2000)
	text := `{"c":"` + each(2000, `\n- k#`) + `"}`
	for _, c := range []struct{ step, target, refusal string }{
		{`{type: Set, toFieldPath: a, value: #, where: {name: v#}}`, pod, "searching for the objects"},
		{`{type: Assert, expression: 'true', where: {"[*]": a}}`, "[" + each(2000, `{"k":"a"}`) + "]", "on each of their targets"},
		{`{type: Set, toFieldPath: "spec.volumes[#].a", value: 1, denyWrites: ["spec.volumes[*].b"]}`, pod, "against their guards"},
		{`{type: Set, toFieldPath: "spec.volumes[#].a", value: 1, allowWrites: ["spec.volumes.[name=v#]"]}`, pod, "against their guards"},
		{`{type: Set, toFieldPath: "[#]", value: a, within: {fieldPath: c}}`, text, "that `within` opens"},
		{`{type: Assert, expression: 'true', forEach: "spec.volumes[*]"}`, pod, "on each of their targets"},
		{`{type: Remove, fieldPath: "spec.volumes[*].a"}`, pod, "searching for the objects"},
		{`{type: StrategicMergePatch, patch: {spec: {volumes: [{name: w#}]}}}`, pod, "strategic merges"},
	} {
		step := strings.ReplaceAll(c.step, "#", "0")
		if _, err := runWithAllowance(t, 20*time.Millisecond, "["+step+"]", c.target); err != nil {
			t.Errorf("%s, once: %v", step, err)
		}
		_, err := runWithAllowance(t, 20*time.Millisecond, "["+each(200, c.step)+"]", c.target)
		if err == nil || fault.From(err).Code != fault.LimitExceeded || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s, 200 times: got %v, want a refusal that says %q", step, err, c.refusal)
		}
	}
}

func TestWritesBelowAnAllowedKeyCostNoComparison(t *testing.T) {
	spec := "[" + each(2000, `{type: Set, toFieldPath: data.n#, value: a, allowWrites: [data], denyWrites: [data.secret]}`) + "]"
	if _, err := runWithAllowance(t, 10*time.Millisecond, spec, `{"data":{`+each(2000, `"k#":1`)+"}}"); err != nil {
		t.Error(err)
	}
}

func TestAStrategicMergeTakesLongLists(t *testing.T) {
	spec := `[{"type":"StrategicMergePatch","patch":{"spec":{"volumes":[` + each(20_000, `{"name":"v#0"}`) + `]}}}]`
	got, err := runWithAllowance(t, time.Second, spec, podWithVolumes(50_000))
	// v10 to v49990 are there already.
	if want := 50_000 + 20_000 - 4999; err != nil || got.Dig("spec", "volumes").Len() != want {
		t.Errorf("got %d volumes, %v; want %d", got.Dig("spec", "volumes").Len(), err, want)
	}
}

func TestAnOverwriteIsFoundHoweverShortTheTrace(t *testing.T) {
	const first, last = `{"type":"Set","toFieldPath":"a","value":1}`, `{"type":"Set","toFieldPath":"a","value":2}`
	const wide = `{"fromFieldPath":"v","toFieldPath":"l[*].v"}`
	for _, steps := range [][]string{{wide, first, last}, {first, wide, wide, wide, last}} {
		limits := limit.Defaults()
		budget := limit.NewBudget(t.Context(), &limits)
		program, err := engine.Compile(budget, documenttest.Parse(t, "["+strings.Join(steps, ",")+"]"), "")
		if err != nil {
			t.Fatal(err)
		}
		target := documenttest.Parse(t, `{"l":[`+each(5000, `{"v":#}`)+"]}")
		record := trace.New(trace.Options{Level: trace.None}, &limit.Limits{}, 0)
		err = engine.NewRun(budget, record).Execute(program, inPlace(documenttest.Parse(t, `{"v":"x"}`), target, document.NewObject()))
		warnings := record.Diagnostics.Warnings()
		if err != nil || len(warnings) != 1 || warnings[0].Code != fault.Overwritten || warnings[0].Pointer != program.Steps[len(steps)-1].Pointer {
			t.Errorf("%d steps: got %v, %v; want the last step to undo the write to a", len(steps), warnings, err)
		}
	}
}
