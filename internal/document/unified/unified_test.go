package unified_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/unified"
)

func TestDiff(t *testing.T) {
	for name, c := range map[string]struct {
		path, text string
		splice     edit.Splice
		want       string
	}{
		"no change": {"f", "a\n", edit.Splice{Length: 1, Text: "a"}, ""},
		"a line added at the end of another": {"f", "a\r\nb\r\n", edit.Splice{Offset: 1, Text: "\r\nc"},
			"--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n a\r\n+c\r\n b\r\n"},
		"no final newline": {"f", "a", edit.Splice{Length: 1, Text: "b"},
			"--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+b\n\\ No newline at end of file\n"},
		"a name with a space": {"f g", "a\n", edit.Splice{Length: 1, Text: "b"},
			"--- a/f g\t\n+++ b/f g\t\n@@ -1 +1 @@\n-a\n+b\n"},
		"an empty file with an odd name": {"f\t\x1b", "", edit.Splice{Text: "a\n"},
			"--- \"a/f\\011\\033\"\n+++ \"b/f\\011\\033\"\n@@ -0,0 +1 @@\n+a\n"},
	} {
		if got := unified.Diff(c.path, c.text, []edit.Splice{c.splice}); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestAHundredChangedLinesShowAsAHundred(t *testing.T) {
	var text strings.Builder
	var splices []edit.Splice
	for i := range 1000 {
		if i%10 == 0 {
			splices = append(splices, edit.Splice{Offset: text.Len() + len("a: "), Length: 1, Text: "2"})
		}
		text.WriteString("a: 1\n")
	}
	diff := unified.Diff("f", text.String(), splices)
	if removed, added := strings.Count(diff, "\n-a"), strings.Count(diff, "\n+a"); removed != 100 || added != 100 {
		t.Errorf("%d lines are removed and %d added", removed, added)
	}
}

// piece is a stretch of a text, and what a splice puts in its place if it is spliced.
type piece struct {
	Old, New string
	Spliced  bool
}

func TestADiffLeadsToTheSplicedText(t *testing.T) {
	stretch := rapid.StringOfN(rapid.SampledFrom([]rune("ab\n\n")), 0, 12, -1)
	pieces := rapid.SliceOf(rapid.Custom(func(t *rapid.T) piece {
		return piece{stretch.Draw(t, "old"), stretch.Draw(t, "new"), rapid.Bool().Draw(t, "spliced")}
	}))
	documenttest.Property(t, 2000, pieces, func(t *rapid.T, pieces []piece) {
		var before, after string
		var splices []edit.Splice
		for _, p := range pieces {
			if p.Spliced {
				splices = append(splices, edit.Splice{Offset: len(before), Length: len(p.Old), Text: p.New})
				after += p.New
			} else {
				after += p.Old
			}
			before += p.Old
		}
		diff := unified.Diff("f", before, splices)
		if got := applyDiff(t, before, diff); got != after {
			t.Fatalf("the diff\n%s\nof %q gives %q, want %q", diff, before, got, after)
		}
	})
}

// applyDiff is as strict as git apply: each line of context must stand where the hunk's header says.
func applyDiff(t *rapid.T, text, diff string) string {
	old := slices.Collect(strings.Lines(text))
	var result []string
	next := 0
	for _, hunk := range strings.Split(diff, "\n@@ -")[1:] {
		header, body, _ := strings.Cut(hunk, "\n")
		var start int
		if _, err := fmt.Sscanf(header, "%d", &start); err != nil {
			t.Fatal(err)
		}
		start = max(start-1, 0)
		result = append(result, old[next:start]...)
		next = start

		body = strings.ReplaceAll(strings.TrimSuffix(body, "\n"), "\n\\ No newline at end of file", "$")
		for line := range strings.SplitSeq(body, "\n") {
			content := strings.TrimSuffix(line[1:]+"\n", "$\n")
			if line[0] != '+' {
				if old[next] != content {
					t.Fatalf("line %d is %q, not %q", next+1, old[next], content)
				}
				next++
			}
			if line[0] != '-' {
				result = append(result, content)
			}
		}
	}
	return strings.Join(append(result, old[next:]...), "")
}
