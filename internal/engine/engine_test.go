package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// What each step does is in the handlers' case files. These are the properties that hold for all of them.

func execute(t documenttest.T, spec, source, target document.Value) (document.Value, *trace.Trace, error) {
	t.Helper()
	program, err := engine.Compile(documenttest.Budget(), spec, "")
	if err != nil {
		t.Fatalf("%.200s: %v", spec, err)
	}
	scope := inPlace(source, target, document.NewObject())
	record := trace.New(trace.Options{Level: trace.Full}, new(limit.Defaults()), program.Len())
	run := engine.NewRun(documenttest.Budget(), record)
	err = run.Execute(program, scope)
	return scope.Write[trace.Target].Value(), record, err
}

func TestReplayingADiffGivesTheOutput(t *testing.T) {
	spec := documenttest.Parse(t, "[{type: JSONPatch}]")
	documenttest.Property(t, 500, rapid.SliceOfN(documenttest.Values(3), 2, 2), func(t *rapid.T, pair []document.Value) {
		diff, _ := compare.Values(pair[0], pair[1], nil).JSONPatch(new(limit.Defaults()))
		if got, _, err := execute(t, spec, diff, pair[0]); err != nil || !document.Equal(got, pair[1]) {
			t.Errorf("%s turns %s into %s, %v; want %s", diff, pair[0], got, err, pair[1])
		}
	})
}

type scenario struct {
	spec           string
	source, target document.Value
}

func scenarios() *rapid.Generator[scenario] {
	paths := rapid.SampledFrom([]string{"a", "b", "c", "a.b", "b.c", "name[1]", "[x.y].a"})
	steps := rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf(rapid.SampledFrom([]string{
			`{fromFieldPath: %q, toFieldPath: %q, default: {a: [1]}}`,
			`{fromFieldPath: %q, toFieldPath: %q, type: ToCompositeFieldPath}`,
			`{fromFieldPath: %q, toFieldPath: %q, default: {b: {a: 0}}, policy: {toFieldPath: MergeObjects}}`,
			`{fromFieldPath: %q, toFieldPath: %q, policy: {toFieldPath: ForceMergeObjects}}`,
			`{fromFieldPath: %q, name: %q, type: MergePatch, default: {a: null, c: {a: 1}}}`,
		}).Draw(t, "step"), paths.Draw(t, "from"), paths.Draw(t, "to"))
	})
	return rapid.Custom(func(t *rapid.T) scenario {
		spec := "[" + strings.Join(rapid.SliceOfN(steps, 1, 6).Draw(t, "steps"), ", ") + "]"
		return scenario{spec, documenttest.Objects(2).Draw(t, "source"), documenttest.Objects(2).Draw(t, "target")}
	})
}

func TestTheTraceAccountsForEveryChangeAndTheInputsStayAsTheyWere(t *testing.T) {
	succeeded := 0
	documenttest.Property(t, 1000, scenarios(), func(t *rapid.T, s scenario) {
		inputs := []document.Value{documenttest.Parse(t, s.spec), s.source, s.target}
		before := fmt.Sprint(inputs)
		got, record, err := execute(t, inputs[0], s.source, s.target)
		if after := fmt.Sprint(inputs); after != before {
			t.Fatalf("the run changed %s into %s", before, after)
		}
		if err != nil {
			return
		}
		succeeded++
		replayed := s.target
		for _, entry := range record.Entries {
			for _, write := range slices.DeleteFunc(entry.Writes, func(w trace.Write) bool { return w.Document != trace.Target }) {
				if was := replayed.At(write.Path); !document.Equal(was, write.Before) {
					t.Fatalf("%s: %s held %s, and the trace says %s", s.spec, write.Text, was, write.Before)
				}
				replayed = replayed.WithAt(write.Path, write.After)
			}
		}
		if !document.Equal(replayed, got) {
			t.Errorf("%s: the trace leads to %s, not %s", s.spec, replayed, got)
		}
	})
	if succeeded < documenttest.ShareOfRuns(200) {
		t.Errorf("only %d scenarios ran to their end", succeeded)
	}
}

func each(n int, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(parts, ",")
}

// BenchmarkGrowth runs each shape of input at two sizes. Ten times the size should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name  string
		parts func(n int) (spec, source, target string)
	}{
		{"many steps on a wide object", func(n int) (string, string, string) {
			return "[" + each(n, `{"fromFieldPath":"m.k#"}`) + "]", `{"m":{` + each(10*n, `"k#":#`) + "}}", `{"m":{` + each(10*n, `"j#":#`) + "}}"
		}},
		{"missing fields beside a wide object", func(n int) (string, string, string) {
			return "[" + each(n, `{"fromFieldPath":"absent#"}`) + "]", "{" + each(50*n, `"key-#":#`) + "}", "{}"
		}},
		{"a wildcard over a long array", func(n int) (string, string, string) {
			return `[{"fromFieldPath":"v","toFieldPath":"l[*].v"}]`, `{"v":1}`, `{"l":[` + each(10*n, `{"v":0}`) + "]}"
		}},
		{"an append without duplicates", func(n int) (string, string, string) {
			return `[{"fromFieldPath":"l","policy":{"toFieldPath":"AppendArray"}}]`, `{"l":[` + each(10*n, `{"v":#}`) + "]}", `{"l":[` + each(10*n, `{"v":#0}`) + "]}"
		}},
		{"removals from a wide object", func(n int) (string, string, string) {
			return `[{"type":"MergePatch"}]`, "{" + each(10*n, `"k#":null`) + "}", "{" + each(10*n, `"k#":#`) + "}"
		}},
		{"removals from the front of an array", func(n int) (string, string, string) {
			return `[{"type":"JSONPatch"}]`, "[" + each(10*n, `{"op":"remove","path":"/0"}`) + "]", "[" + each(10*n, "#") + "]"
		}},
	} {
		for _, n := range []int{200, 2000} {
			spec, source, target := shape.parts(n)
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				for b.Loop() {
					if _, _, err := execute(b, documenttest.Parse(b, spec), documenttest.Parse(b, source), documenttest.Parse(b, target)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func inPlace(source, target, environment document.Value) engine.Scope {
	documents := new(engine.InPlace).Start(source, target, environment)
	return engine.Scope{Read: documents, Write: documents}
}
