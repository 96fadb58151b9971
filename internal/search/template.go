package search

import (
	"iter"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/pattern"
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

// parts yields each stretch of plain text with the digits of the reference after it, which the last one lacks.
func (t template) parts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		rest := t.text
		for from := 0; ; {
			at := strings.Index(rest[from:], "${")
			if at < 0 {
				yield(rest, "")
				return
			}
			from += at + len("${")
			after := strings.TrimLeft(rest[from:], "0123456789")
			if digits := rest[from : len(rest)-len(after)]; digits != "" && strings.HasPrefix(after, "}") {
				if !yield(rest[:from-len("${")], digits) {
					return
				}
				rest, from = after[1:], 0
			}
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
		if err := budget.CheckSize(out.Len() + len(plain) + len(filling)); err != nil {
			return "", err
		}
		out.WriteString(plain)
		out.WriteString(filling)
	}
	return out.String(), budget.Work(len(t.text) + out.Len())
}
