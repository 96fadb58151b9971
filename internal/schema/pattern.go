package schema

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	maxPatternBytes = 16 << 10
	// A counted repeat is compiled by copying, so a short pattern can make a large program.
	maxPatternInstructions = 500_000
	bytesPerInstruction    = 64
)

type pattern struct {
	*regexp.Regexp
	size int // about how many instructions it has
}

// patterns compiles the regular expressions of one schema, each once, up to a total size.
type patterns struct {
	compiled map[string]*pattern
	size     int
}

func (p *patterns) compile(text string) (*pattern, error) {
	if known, ok := p.compiled[text]; ok {
		return known, nil
	}
	if len(text) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern is longer than %d bytes", maxPatternBytes)
	}
	expression := goSyntax(text)
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, fmt.Errorf("the pattern is not a regular expression in RE2 syntax: %w", err)
	}
	size := instructions(parsed)
	if p.size += size; p.size > maxPatternInstructions {
		return nil, errors.New("the schema's patterns are too large once their repeats are spelt out")
	}
	compiled, err := regexp.Compile(expression)
	if err != nil {
		return nil, err
	}
	if p.compiled == nil {
		p.compiled = map[string]*pattern{}
	}
	p.compiled[text] = &pattern{Regexp: compiled, size: size}
	return p.compiled[text], nil
}

// goSyntax respells JavaScript's \u00e9, which OpenAPI allows, as \x{00e9}.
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

func instructions(re *syntax.Regexp) int {
	size := 1 + len(re.Rune)/2
	for _, sub := range re.Sub {
		size += instructions(sub)
	}
	if re.Op == syntax.OpRepeat {
		size *= max(re.Min, re.Max, 1)
	}
	return size
}
