package project

import (
	"regexp"
	"slices"
	"strings"
)

// In a template the comment may also be written {{/* patchbay:ignore CODE */}}.
var ignoreComment = regexp.MustCompile(`(?:(?:^|\s)#|/\*)\s*patchbay:ignore[ \t]+(\w+(?:[ \t,]+\w+)*)`)

// ignores reports whether a comment in the finding's file asks to leave it out.
func (p *Project) ignores(finding Located) bool {
	f := p.files[finding.Place.File]
	if f == nil {
		return false
	}
	lines := f.lines()
	for i, line := range lines[:min(finding.Place.Line, len(lines))] {
		match := ignoreComment.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		codes := strings.Fields(strings.ReplaceAll(match[1], ",", " "))
		if slices.Contains(codes, string(finding.Code)) && finding.Place.Line <= endOfEntry(lines, i) {
			return true
		}
	}
	return false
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
