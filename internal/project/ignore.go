package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// In a template the comment may also be written {{/* patchbay:ignore CODE */}}.
var ignorePattern = regexp.MustCompile(`(?:(?:^|\s)#|/\*)\s*patchbay:ignore[ \t]+(\w+(?:[ \t,]+\w+)*)`)

// ignoreComment is a comment, and the lines that it covers.
type ignoreComment struct {
	first, last int
	words       []string // a reason may follow the codes
}

// Ignores reports whether the user has asked to leave a finding out.
func (p *Project) Ignores(finding workspace.Located) bool {
	return slices.Contains(p.Ignore, finding.Code) || slices.Contains(p.ignoredAt(finding.Place), string(finding.Code))
}

// ignoredAt returns the words of the ignore comments that cover a line.
func (p *Project) ignoredAt(place workspace.Place) []string {
	var words []string
	for _, comment := range p.comments.Get(place.File, func() []ignoreComment { return commentsIn(p.open(place.File)) }) {
		if comment.first <= place.Line && place.Line <= comment.last {
			words = append(words, comment.words...)
		}
	}
	return words
}

func commentsIn(f *workspace.File) []ignoreComment {
	if f == nil || !strings.Contains(f.Decoded(), "patchbay:ignore") {
		return nil
	}
	var comments []ignoreComment
	lines := f.Lines()
	for i, line := range lines {
		if match := ignorePattern.FindStringSubmatch(line); match != nil {
			words := strings.Fields(strings.ReplaceAll(match[1], ",", " "))
			comments = append(comments, ignoreComment{first: i + 1, last: endOfEntry(lines, i), words: words})
		}
	}
	return comments
}

// withMisspeltCode tells why a finding is not left out, if an ignore comment has its code with a slip in it.
func withMisspeltCode(finding workspace.Located, ignored []string) workspace.Located {
	for _, word := range ignored {
		if spelling.LooksAlike(word, string(finding.Code)) {
			finding.Message += fmt.Sprintf(" (patchbay:ignore misspells the code as %s)", word)
			break
		}
	}
	return finding
}

// endOfEntry returns the last line, from 1, of the entry that a comment is about: the one on its own line or else
// the next, with all that is nested in it. Above the first line of a document, it is about the whole document.
func endOfEntry(lines []string, comment int) int {
	first := comment
	for first < len(lines) && holdsNoEntry(lines[first]) {
		first++
	}
	if first == len(lines) {
		return first
	}
	wholeDocument := first > comment && startsDocument(lines[:first])
	depth := depthOf(lines[first])
	for next := first + 1; next < len(lines); next++ {
		line := lines[next]
		if strings.HasPrefix(line, "---") || !wholeDocument && !holdsNoEntry(line) && depthOf(line) <= depth {
			return next
		}
	}
	return len(lines)
}

func holdsNoEntry(line string) bool {
	text := strings.TrimSpace(line)
	isTemplateComment := strings.HasPrefix(strings.TrimLeft(text, "{- "), "/*")
	return text == "" || text == "---" || text[0] == '#' || isTemplateComment
}

// startsDocument reports whether the next line would be the first of a document.
func startsDocument(before []string) bool {
	for _, line := range slices.Backward(before) {
		if strings.HasPrefix(line, "---") {
			return true
		}
		if !holdsNoEntry(line) {
			return false
		}
	}
	return true
}

// depthOf counts an item of a list as deeper than a key in the same column, to which it belongs.
func depthOf(line string) int {
	text := strings.TrimLeft(line, " ")
	depth := 2 * (len(line) - len(text))
	if text == "-" || strings.HasPrefix(text, "- ") {
		depth++
	}
	return depth
}
