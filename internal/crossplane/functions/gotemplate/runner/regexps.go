package runner

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// withPattern makes a function whose first argument is a regexp.
func withPattern(use func(r *run, p *pattern.Pattern, args arguments) (any, error)) body {
	return func(r *run, args arguments) (any, error) {
		compiled, err := r.pattern(args.text(0))
		if err != nil {
			return nil, err
		}
		return use(r, compiled, args)
	}
}

func (r *run) pattern(expression string) (*pattern.Pattern, error) {
	if constant := r.template.patterns.Get(expression); constant != nil {
		return constant, nil
	}
	compiled, err := r.patterns.Compile(r.budget, expression)
	if err != nil && !fault.EndsRequest(err) {
		return nil, failure("the regexp is not valid").WithDetail(strings.TrimPrefix(err.Error(), "invalid regexp: "))
	}
	return compiled, err
}

// regexMatch takes an invalid regexp for one that does not match.
func regexMatch(r *run, args arguments) (any, error) {
	matches, err := withPattern(mustRegexMatch)(r, args)
	if err != nil && !fault.EndsRequest(err) {
		return false, nil
	}
	return matches, err
}

func mustRegexMatch(r *run, p *pattern.Pattern, args arguments) (any, error) {
	return p.Matches(r.budget, args.text(1))
}

func regexFind(r *run, p *pattern.Pattern, args arguments) (any, error) {
	groups, err := p.Find(r.budget, args.text(1))
	if groups == nil {
		return "", err
	}
	return groups[0], err
}

func (r *run) findAll(p *pattern.Pattern, text string, most int) ([][]int, error) {
	matches, err := p.FindAll(r.budget, text, most)
	if err != nil {
		return nil, err
	}
	return matches, r.spend((len(matches)+1)*bytesPerItem, 0)
}

func regexFindAll(r *run, p *pattern.Pattern, args arguments) (any, error) {
	text := args.text(1)
	matches, err := r.findAll(p, text, args.number(2))
	var found []string
	for _, match := range matches {
		found = append(found, text[match[0]:match[1]])
	}
	return found, err
}

// regexSplit gives at most as many parts as its last argument says, or all if that is negative.
func regexSplit(r *run, p *pattern.Pattern, args arguments) (any, error) {
	text := args.text(1)
	most := args.number(2)
	if most == 0 {
		return []string(nil), nil
	}
	if text == "" && args.text(0) != "" {
		return []string{""}, nil
	}
	matches, err := r.findAll(p, text, most)
	parts := make([]string, 0, len(matches)+1)
	next := 0
	lastStart := 0
	for _, match := range matches {
		if len(parts) == most-1 {
			break
		}
		if match[1] > 0 { // an empty match at the start makes no part
			parts = append(parts, text[next:match[0]])
		}
		lastStart = match[0]
		next = match[1]
	}
	if lastStart < len(text) { // nor does one at the end
		parts = append(parts, text[next:])
	}
	return parts, err
}

func regexReplaceAll(r *run, p *pattern.Pattern, args arguments) (any, error) {
	return r.replaceAll(p, args.text(1), args.text(2))
}

func regexReplaceAllLiteral(r *run, p *pattern.Pattern, args arguments) (any, error) {
	return r.replaceAll(p, args.text(1), strings.ReplaceAll(args.text(2), "$", "$$"))
}

func (r *run) replaceAll(p *pattern.Pattern, text, replacement string) (any, error) {
	matches, err := r.findAll(p, text, -1)
	if err != nil {
		return nil, err
	}
	// Each reference to a group stands for at most its match, and the matches together for at most the text.
	references := strings.Count(replacement, "$")
	most := limit.Product(len(text), references+1) + limit.Product(len(matches), len(replacement))
	if err := r.charge("regexReplaceAll", cost{bytes: most}); err != nil {
		return nil, err
	}
	replaced := r.scratch()
	next := 0
	for _, match := range matches {
		replaced = append(replaced, text[next:match[0]]...)
		replaced = p.Expand(replaced, replacement, text, match)
		next = match[1]
	}
	replaced = append(replaced, text[next:]...)
	return string(replaced), r.spend(len(replaced), 0)
}
