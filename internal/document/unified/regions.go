package unified

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/patchbay-dev/patchbay/internal/document/edit"
)

// change replaces the old lines from start up to end with others.
type change struct {
	start, end int
	lines      []string
}

// changesOf turns splices into changes of whole lines. Only the lines that a splice touches are compared,
// so the diff is as small for a thousand splices as for one.
func changesOf(text string, splices []edit.Splice) []change {
	var changes []change
	line, counted := 0, 0
	for len(splices) > 0 {
		region := nextRegion(text, splices)
		splices = splices[region.splices:]
		line += strings.Count(text[counted:region.start], "\n")
		counted = region.start

		before := linesOf(text[region.start:region.end])
		after := linesOf(region.text)
		for _, d := range lcs.DiffLines(before, after) {
			changes = append(changes, change{start: line + d.Start, end: line + d.End, lines: after[d.ReplStart:d.ReplEnd]})
		}
	}
	return changes
}

// region is a run of whole lines, and what some splices make of it.
type region struct {
	start, end int
	text       string
	splices    int
}

// nextRegion takes the first splice, and each further one that shares a line with those before it.
func nextRegion(text string, splices []edit.Splice) region {
	r := region{start: strings.LastIndexByte(text[:splices[0].Offset], '\n') + 1}
	var after strings.Builder
	copied := r.start
	for _, splice := range splices {
		isOnLaterLine := splice.Offset >= r.end && r.end < len(text)
		if r.splices > 0 && isOnLaterLine {
			break
		}
		after.WriteString(text[copied:splice.Offset])
		after.WriteString(splice.Text)
		copied = splice.Offset + splice.Length
		if copied >= r.end {
			r.end = endOfLine(text, copied)
		}
		r.splices++
	}
	after.WriteString(text[copied:r.end])
	r.text = after.String()
	return r
}

func endOfLine(text string, offset int) int {
	length := strings.IndexByte(text[offset:], '\n')
	if length < 0 {
		return len(text)
	}
	return offset + length + 1
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }
