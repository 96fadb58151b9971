package edit

import (
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// headerEnd returns the end of the | or > of a block scalar, with its indicators.
func (l lines) headerEnd(n *yaml.Node) int {
	return len(l) - len(strings.TrimLeft(string(l[n.Start+1:]), "+-123456789"))
}

// editBlockScalar gives a block scalar a new string by changing the lines that differ. It reports whether it could.
func (e *editor) editBlockScalar(n *yaml.Node, v document.Value) bool {
	s := v.Str()
	hasLines := n.Style.IsBlockScalar() && strings.Trim(n.Text, "\n") != ""
	if !hasLines || e.cautious || strings.Trim(s, "\n") == "" || !isPrintable(s, "\t\n") {
		return false
	}
	oldHeader := string(e.text[n.Start:e.text.headerEnd(n)])
	header, fits := e.blockHeader(n, oldHeader, s)
	if !fits {
		return false
	}
	if header != oldHeader {
		e.splice(n.Start, n.Start+len(oldHeader), header)
	}
	newLines := strings.Split(strings.TrimSuffix(s, "\n"), "\n")
	if n.Style == yaml.Folded {
		newLines = unfold(newLines)
	}
	e.rewritten = n
	e.replaceLines(n, newLines)
	return true
}

// blockHeader returns the old header with the indicators that a new string needs.
func (e *editor) blockHeader(n *yaml.Node, old, s string) (header string, fits bool) {
	chomping := ""
	switch {
	case !strings.HasSuffix(s, "\n"):
		chomping = "-"
	case strings.HasSuffix(s, "\n\n") || strings.Contains(old, "+"):
		chomping = "+"
	}
	width := strings.Trim(old[1:], "+-")
	if first := strings.TrimLeft(s, "\n")[0]; width == "" && (first == ' ' || first == '\t') {
		width = strconv.Itoa(int(n.Indent))
		if e.parent() != nil {
			width = strconv.Itoa(int(n.Indent - e.parent().Indent))
		}
	}
	if old == old[:1]+chomping+width {
		return old, true
	}
	return old[:1] + width + chomping, len(width) <= 1
}

// unfold returns the lines of a folded scalar, where a break between two lines of text takes an empty line.
func unfold(lines []string) []string {
	var written []string
	previousFolds := false
	for _, line := range lines {
		if line != "" {
			folds := line[0] != ' ' && line[0] != '\t'
			if folds && previousFolds {
				written = append(written, "")
			}
			previousFolds = folds
		}
		written = append(written, line)
	}
	return written
}

func (e *editor) replaceLines(n *yaml.Node, newLines []string) {
	var oldLines []string
	var starts []int
	end := e.text.next(n.End)
	for at := e.text.next(n.Start); at < end; at = e.text.next(at) {
		line := string(e.text[at:e.text.end(at)])
		oldLines = append(oldLines, line[min(len(line), int(n.Indent)):])
		starts = append(starts, at)
	}
	starts = append(starts, end)
	e.stop(e.budget.Grow(len(newLines)*int(n.Indent), 0))
	if e.err != nil {
		return
	}
	indent := spaces(int(n.Indent))
	for _, change := range lcs.DiffLines(oldLines, newLines) {
		var text strings.Builder
		for _, line := range newLines[change.ReplStart:change.ReplEnd] {
			if line != "" {
				text.WriteString(indent)
			}
			text.WriteString(line + "\n")
		}
		start := starts[change.Start]
		e.splice(start, starts[change.End], e.text.withBreaks(text.String(), start))
	}
}
