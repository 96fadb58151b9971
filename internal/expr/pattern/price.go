package pattern

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

func chargeForParsing(budget *limit.Budget, expression string) error {
	if err := budget.Charge(limit.RegexpByte, len(expression)); err != nil {
		return err
	}
	classes := strings.Count(expression, `\p`) + strings.Count(expression, `\P`)
	if err := budget.Charge(limit.RegexpUnicodeClass, classes); err != nil {
		return err
	}
	if !caseFlag.MatchString(expression) {
		return nil
	}
	return budget.Charge(limit.RegexpFoldedRune, countFoldedRunes(expression))
}

var caseFlag = regexp.MustCompile(`\(\?[msU]*i`)

// countFoldedRunes bounds the runes in the ranges of an expression. To ignore case, the parser goes through each.
func countFoldedRunes(expression string) int {
	const lastRuneWithCase = 0x1e943
	count := 0
	for _, rest := range strings.Split(expression, "-")[1:] {
		count += min(firstRune(rest), lastRuneWithCase)
	}
	return count
}

// firstRune returns the rune that text starts with, or for a short escape the highest that it could spell.
func firstRune(text string) int {
	const highestOctal = 0o777
	if inside, isHex := strings.CutPrefix(text, `\x{`); isHex {
		digits, _, _ := strings.Cut(inside, "}")
		r, _ := strconv.ParseUint(digits, 16, 31)
		return int(r)
	}
	if text == "" || text[0] == '\\' {
		return highestOctal
	}
	r, _ := utf8.DecodeRuneInString(text)
	return int(r)
}

func chargeForProgram(budget *limit.Budget, parsed *syntax.Regexp, instructions int) error {
	return cmp.Or(
		budget.Charge(limit.RegexpGroupSlot, limit.Product(instructions, parsed.MaxCap())),
		budget.Charge(limit.RegexpInstruction, instructions),
		budget.Charge(limit.RegexpClassRune, countClassRunes(parsed)),
		budget.Charge(limit.Regexp, 1),
	)
}

// countInstructions works out the size of the program with its repeats spelt out.
func countInstructions(re *syntax.Regexp) int {
	inside := 0
	for _, sub := range re.Sub {
		inside += countInstructions(sub)
	}
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpConcat:
		return inside
	case syntax.OpAlternate:
		return inside + len(re.Sub)
	case syntax.OpRepeat:
		return inside*max(re.Min, re.Max, 1) + max(re.Max-re.Min, 2)
	case syntax.OpCapture, syntax.OpStar:
		return inside + 2
	default:
		return inside + 1
	}
}

// countClassRunes counts a class once, since the copies that a repeat makes share it.
func countClassRunes(re *syntax.Regexp) int {
	const runesPerNode = 32 // a short class lives inside its node of the parse tree, and keeps all of that
	count := cap(re.Rune)
	if count > 0 {
		count = max(count, runesPerNode)
	}
	for _, sub := range re.Sub {
		count += countClassRunes(sub)
	}
	return count
}
