// Package pattern compiles and runs strangers' regular expressions within a budget.
package pattern

import (
	"io"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// Each instruction takes memory in the program and, with a slot for each group, in a running match.
	bytesPerInstruction = 96
	bytesPerGroup       = 16
	// The parser takes hundreds of bytes for a byte of pattern, and more for a class such as \pL.
	parserBytesPerByte = 512
	// A match takes up to instructions × length steps. Past this many it is fed by a reader that can stop it.
	uninterruptedSteps = 1 << 22
)

// Pattern is a compiled regular expression in Go's syntax. It is safe for concurrent use.
type Pattern struct {
	compiled     *regexp.Regexp
	instructions int
}

// Compile refuses an expression that is invalid or would take too much memory.
func Compile(budget *limit.Budget, expression string) (*Pattern, error) {
	if err := budget.CheckSize(len(expression) * parserBytesPerByte); err != nil {
		return nil, err
	}
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, invalid(err)
	}
	instructions, classBytes := measure(parsed)
	size := classBytes + instructions*(bytesPerInstruction+bytesPerGroup*parsed.MaxCap())
	if err := budget.CheckSize(size); err != nil {
		return nil, err
	}
	if err := budget.Grow(size, 0); err != nil {
		return nil, err
	}
	compiled, err := regexp.Compile(expression)
	if err != nil {
		return nil, invalid(err)
	}
	return &Pattern{compiled: compiled, instructions: instructions}, budget.Work(size)
}

func invalid(err error) error {
	return fault.Invalid("", "invalid regexp: %.200s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
}

// measure works out the size of the program with its repeats spelt out.
func measure(re *syntax.Regexp) (instructions, classBytes int) {
	const bytesPerRune = 4
	instructions = 2
	if re.Op == syntax.OpLiteral {
		instructions += len(re.Rune)
	} else {
		classBytes = len(re.Rune) * bytesPerRune
	}
	for _, sub := range re.Sub {
		i, c := measure(sub)
		instructions, classBytes = instructions+i, classBytes+c
	}
	if re.Op == syntax.OpRepeat {
		instructions *= max(re.Min, re.Max, 1)
	}
	return instructions, classBytes
}

// Groups counts the parenthesised groups.
func (p *Pattern) Groups() int { return p.compiled.NumSubexp() }

// Bytes is about how much memory the compiled pattern keeps.
func (p *Pattern) Bytes() int { return p.instructions * bytesPerInstruction }

// Find returns the leftmost match and its groups, or nil. A group that took no part is "".
func (p *Pattern) Find(budget *limit.Budget, text string) ([]string, error) {
	if steps := p.instructions * len(text); steps <= uninterruptedSteps {
		return p.compiled.FindStringSubmatch(text), budget.Work(steps)
	}
	reader := &meteredReader{text: strings.NewReader(text), budget: budget, work: p.instructions}
	bounds := p.compiled.FindReaderSubmatchIndex(reader)
	if reader.err != nil || bounds == nil {
		return nil, reader.err
	}
	groups := make([]string, len(bounds)/2)
	for i := range groups {
		if start := bounds[2*i]; start >= 0 {
			groups[i] = text[start:bounds[2*i+1]]
		}
	}
	return groups, nil
}

// meteredReader ends the text early once the request's time is up.
type meteredReader struct {
	text   *strings.Reader
	budget *limit.Budget
	work   int
	err    error
}

func (r *meteredReader) ReadRune() (rune, int, error) {
	if r.err == nil {
		r.err = r.budget.Work(r.work)
	}
	if r.err != nil {
		return 0, 0, io.EOF
	}
	return r.text.ReadRune()
}
