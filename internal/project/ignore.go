package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/lint"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// In a template the comment may also be written {{/* patchbay:ignore CODE */}}.
var ignoreComment = regexp.MustCompile(`(?:(?:^|\s)#|/\*)\s*patchbay:ignore[ \t]+(\w+(?:[ \t,]+\w+)*)`)

// fileCodes are those of the findings that reading a project adds to what package lint finds.
var fileCodes = []fault.Code{fault.MalformedBody, fault.TooLarge, fault.LimitExceeded, fault.SchemaMissing}

// CheckLintCode refuses a code that no finding of lint has.
func CheckLintCode(code fault.Code) error {
	var known []string
	for _, other := range slices.Concat(lint.Codes(), fileCodes) {
		known = append(known, string(other))
	}
	if slices.Contains(known, string(code)) {
		return nil
	}
	hint := spelling.Hint(string(code), slices.Values(known))
	if hint == "" {
		slices.Sort(known)
		hint = "; the codes are " + strings.Join(known, ", ")
	}
	return fmt.Errorf("no finding has the code %q%s", code, hint)
}

// ignoredAt returns the words of the ignore comments that cover a line. A reason may follow the codes among them.
func (p *Project) ignoredAt(place workspace.Place) []string {
	f := p.files[place.File]
	if f == nil {
		return nil
	}
	var words []string
	lines := f.Lines()
	for i, line := range lines[:min(place.Line, len(lines))] {
		match := ignoreComment.FindStringSubmatch(line)
		if match != nil && place.Line <= endOfEntry(lines, i) {
			words = append(words, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
		}
	}
	return words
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
