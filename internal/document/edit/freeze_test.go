package edit_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// printSteps returns the text that each child of a spec has once that is frozen.
func printSteps(t *testing.T, spec document.Value) string {
	t.Helper()
	frozen, err := edit.Freeze(documenttest.Budget(), spec)
	if err != nil {
		t.Fatal(err)
	}
	steps := frozen.Items()
	for _, member := range frozen.Members() {
		steps = append(steps, member)
	}
	var texts []string
	for _, step := range steps {
		text, err := edit.Print(documenttest.Budget(), step)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "---\n")
}

func TestASpecInALargerTextKeepsItsText(t *testing.T) {
	for seed := range *seeds {
		a := newAuthor(seed, seed%4 == 0)
		file, err := documenttest.Reader().Parse(a.String())
		if err != nil {
			t.Fatal(err)
		}
		path := randomPath(a.Rand, file.Values()[0])
		if file.Documents[0].At(path).Style == yaml.FlowPair {
			continue // it is an item, and so never a request's spec
		}
		got := printSteps(t, documenttest.Parse(t, a.String()).At(path))
		if want := printSteps(t, file.Values()[0].At(path)); got != want {
			t.Fatalf("seed %d, at %s of\n%s\ngot\n%s\nwant\n%s", seed, path, a, got, want)
		}
	}
}

func TestFreezingASpecDoesNotReadTheTargetAgain(t *testing.T) {
	allocations := func(items int) float64 {
		text := "spec:\n- value: 1.10\ntarget:\n" + strings.Repeat("- a: 1\n", items)
		read := func() document.Value { return documenttest.Parse(t, text).Get("spec") }
		budget := documenttest.Budget()
		return testing.AllocsPerRun(1, func() { _, _ = edit.Freeze(budget, read()) }) - testing.AllocsPerRun(1, func() { read() })
	}
	if small, large := allocations(10), allocations(1000); large > 2*small {
		t.Errorf("a larger target raises the allocations from %v to %v", small, large)
	}
}
