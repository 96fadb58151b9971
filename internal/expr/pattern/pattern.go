// Package pattern compiles and runs strangers' regular expressions within a budget.
package pattern

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// For an expression that starts with ^, the library builds a second program, in which every instruction has its own
// copy of a class: megabytes for ^\pL{1,256}$. It builds none if an empty group comes first.
const emptyGroup = "(?:)"

// Pattern is a compiled regular expression in Go's syntax. It is safe for concurrent use.
type Pattern struct {
	compiled     *regexp.Regexp
	instructions int
	bytes        int
}

// Compile refuses an expression that is invalid, or would take too much time or memory. The budget keeps the
// pattern's Bytes.
func Compile(budget *limit.Budget, expression string) (*Pattern, error) {
	if err := chargeForParsing(budget, expression); err != nil {
		return nil, err
	}
	if _, err := syntax.Parse(expression, syntax.Perl); err != nil {
		return nil, invalid(err)
	}
	parsed, err := syntax.Parse(emptyGroup+expression, syntax.Perl)
	if err != nil {
		return nil, invalid(err)
	}
	p := &Pattern{instructions: 1 + countInstructions(parsed)}
	receipt, err := budget.Measure(func() error { return chargeForProgram(budget, parsed, p.instructions) })
	if err != nil {
		return nil, err
	}
	p.bytes = receipt.Bytes()
	p.compiled, err = regexp.Compile(emptyGroup + expression)
	if err != nil {
		return nil, invalid(err)
	}
	return p, nil
}

func invalid(err error) error {
	return fault.Invalid("", "invalid regexp: %.200s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
}

// String returns the expression.
func (p *Pattern) String() string { return p.compiled.String()[len(emptyGroup):] }

// Groups counts the parenthesised groups.
func (p *Pattern) Groups() int { return p.compiled.NumSubexp() }

// Bytes is about how much memory the compiled pattern keeps.
func (p *Pattern) Bytes() int { return p.bytes }

// Steps is the most that one search of a text can take.
func (p *Pattern) Steps(text string) int { return limit.Product(p.instructions, 1+len(text)) }
