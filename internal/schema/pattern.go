package schema

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/pattern"
)

// patterns holds the regular expressions of one schema, which tends to repeat them.
type patterns map[string]*pattern.Pattern

func (p patterns) compile(budget *limit.Budget, text string) (*pattern.Pattern, error) {
	if known, ok := p[text]; ok {
		return known, nil
	}
	compiled, err := pattern.Compile(budget, goSyntax(text))
	if err == nil {
		p[strings.Clone(text)] = compiled
	}
	return compiled, err
}

func (p patterns) bytes() int {
	total := 0
	for _, compiled := range p {
		total += compiled.Bytes()
	}
	return total
}

// goSyntax respells JavaScript's \u00e9, which OpenAPI allows in a pattern, as \x{00e9}.
func goSyntax(text string) string {
	const escapeLength = len(`\u0000`)
	var out strings.Builder
	for text != "" {
		switch {
		case strings.HasPrefix(text, `\u`) && len(text) >= escapeLength:
			out.WriteString(`\x{` + text[2:escapeLength] + `}`)
			text = text[escapeLength:]
		case strings.HasPrefix(text, `\\`):
			out.WriteString(`\\`)
			text = text[2:]
		default:
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String()
}
