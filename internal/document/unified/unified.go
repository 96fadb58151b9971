// Package unified prints the splices of a text as a unified diff, which git apply takes.
//
// The splices already say what changed. A diff library would have to find that out again, and gives up on a
// minimal answer once there are more than a few dozen changes.
package unified

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/edit"
)

const contextLines = 3

// Diff returns the diff that some splices, in order, make of a file's text. It is empty if nothing changes.
func Diff(path, text string, splices []edit.Splice) string {
	changes := changesOf(text, splices)
	if len(changes) == 0 {
		return ""
	}
	p := printer{old: linesOf(text)}
	fmt.Fprintf(&p.out, "--- %s\n+++ %s\n", label("a/"+path), label("b/"+path))
	for len(changes) > 0 {
		count := 1
		for count < len(changes) && changes[count].start-changes[count-1].end <= 2*contextLines {
			count++
		}
		p.hunk(changes[:count])
		changes = changes[count:]
	}
	return p.out.String()
}

// label quotes a path as git does, if it holds a character that would end it or that a terminal would obey.
// A path with a space gets a tab after it, as in git, or patch(1) would end the name at the space.
func label(path string) string {
	var quoted strings.Builder
	for _, b := range []byte(path) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	switch {
	case quoted.Len() > len(path):
		return `"` + quoted.String() + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	default:
		return path
	}
}

type printer struct {
	out   strings.Builder
	old   []string
	grown int // lines that the hunks so far have added, less those removed
}

func (p *printer) hunk(changes []change) {
	start := max(changes[0].start-contextLines, 0)
	end := min(changes[len(changes)-1].end+contextLines, len(p.old))
	grown := 0
	for _, c := range changes {
		grown += len(c.lines) - (c.end - c.start)
	}
	fmt.Fprintf(&p.out, "@@ -%s +%s @@\n", lineRange(start, end-start), lineRange(start+p.grown, end-start+grown))
	p.grown += grown

	for _, c := range changes {
		p.lines(' ', p.old[start:c.start])
		p.lines('-', p.old[c.start:c.end])
		p.lines('+', c.lines)
		start = c.end
	}
	p.lines(' ', p.old[start:end])
}

func lineRange(start, count int) string {
	switch count {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(start + 1)
	default:
		return fmt.Sprintf("%d,%d", start+1, count)
	}
}

func (p *printer) lines(mark byte, lines []string) {
	for _, line := range lines {
		p.out.WriteByte(mark)
		p.out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			p.out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
