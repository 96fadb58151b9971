package search

import (
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// template is text in which ${1}, ${2}… stand for the groups of a regexp. With no regexp they are plain text.
type template struct {
	text      string
	hasGroups bool
}

func parseTemplate(text string, regex *pattern.Pattern) (template, error) {
	t := template{text: text}
	if regex == nil {
		return t, nil
	}
	for _, digits := range t.parts() {
		if digits == "" {
			break
		}
		if group, err := strconv.Atoi(digits); err != nil || group < 1 || group > regex.Groups() {
			return t, fault.Invalid("", "${%.20s} names no group: they count from 1, and the regexp has %d", digits, regex.Groups())
		}
		t.hasGroups = true
	}
	return t, nil
}

var groupReference = regexp.MustCompile(`\$\{[0-9]+\}`)

// parts yields each stretch of plain text with the digits of the reference after it, which the last one lacks.
func (t template) parts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		rest := t.text
		for {
			bounds := groupReference.FindStringIndex(rest)
			if bounds == nil {
				yield(rest, "")
				return
			}
			digits := strings.Trim(rest[bounds[0]:bounds[1]], "${}")
			if !yield(rest[:bounds[0]], digits) {
				return
			}
			rest = rest[bounds[1]:]
		}
	}
}

func (t template) expand(budget *limit.Budget, groups []string) (string, error) {
	if !t.hasGroups {
		return t.text, nil
	}
	if groups == nil {
		return "", fault.Failed("the field matches by its path alone, so the regexp gives no groups to put")
	}
	var out strings.Builder
	for plain, digits := range t.parts() {
		filling := ""
		if group, err := strconv.Atoi(digits); err == nil {
			filling = groups[group]
		}
		if err := budget.WaitForRoom(out.Len() + len(plain) + len(filling)); err != nil {
			return "", err
		}
		out.WriteString(plain)
		out.WriteString(filling)
	}
	return out.String(), budget.Work(len(t.text) + out.Len())
}
