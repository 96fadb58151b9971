package runner

import (
	"math"
	"reflect"
	"regexp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// counting makes the price of a function that lists numbers. Span gives its start, end and step.
func counting(bytesPerNumber int, span func(args arguments) (start, end, step int)) price {
	return func(_ *run, args arguments) (cost, error) {
		return cost{bytes: limit.Product(countOf(span(args)), bytesPerNumber) + bytesPerItem}, nil
	}
}

// countOf is at least how many numbers lie from start to end. A count that overflows on its way never ends.
func countOf(start, end, step int) int {
	const endless = math.MaxInt
	if step == 0 {
		return 0
	}
	if math.Abs(float64(end))+math.Abs(float64(step)) >= math.MaxInt {
		return endless
	}
	count := (float64(end) - float64(start)) / float64(step)
	return int(max(min(count, math.MaxInt32), -1)) + 2
}

func untilSpan(args arguments) (start, end, step int) {
	return towards(0, args.number(0))
}

func untilStepSpan(args arguments) (start, end, step int) {
	return args.number(0), args.number(1), args.number(2)
}

func seqSpan(args arguments) (start, end, step int) {
	switch len(args) {
	case 1:
		return towards(1, args.number(0))
	case 2:
		return towards(args.number(0), args.number(1))
	case 3:
		return args.number(0), args.number(2), args.number(1)
	default:
		return 0, 0, 0
	}
}

func towards(from, to int) (start, end, step int) {
	if to < from {
		return from, to, -1
	}
	return from, to, 1
}

// formatting is the price of printf. A width applies to each item inside its operand, and with [n] one operand
// can be printed again and again.
var formatting = measured(func(e extent, args arguments) cost {
	const (
		longestFloat     = 310
		longestComplaint = len("%!(BADWIDTH)%!(BADPREC)%!v(MISSING)")
	)
	format := args.text(0)
	verbs := strings.Count(format, "%")
	operands := e.bytes*longestEscape + e.items*longestFloat
	if hasIndexes(format) {
		operands = limit.Product(operands, verbs+1)
	}
	padding := limit.Product(sumOfWidths(format, args[1:]), e.items)
	return cost{bytes: operands + padding + verbs*longestComplaint}
})

// sumOfWidths adds up the numbers in the verbs of a format, and those that a * may stand for.
func sumOfWidths(format string, operands arguments) int {
	const widest = 10_000_000     // fmt takes no more digits once it is past a million
	indexed := hasIndexes(format) // an index can hold anything, so then no verb is known to end
	sum := strings.Count(format, "*") * largestWidth(operands)
	number := 0
	inVerb := false
	for _, c := range []byte(format) {
		if inVerb && '0' <= c && c <= '9' {
			number = min(number*10+int(c-'0'), widest)
			continue
		}
		sum += number
		number = 0
		if c == '%' {
			inVerb = true
		} else if isLetter(c) && !indexed {
			inVerb = false
		}
	}
	return sum + number
}

func largestWidth(operands arguments) int {
	const widest = 1_000_000
	largest := 0
	for _, operand := range operands {
		if value := reflect.ValueOf(operand); isInteger(value) {
			width := max(min(saturatedInt(value), widest), -widest)
			largest = max(largest, width, -width)
		}
	}
	return largest
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

var operandIndex = regexp.MustCompile(`%[^a-zA-Z]*\[`)

func hasIndexes(format string) bool {
	return strings.Contains(format, "[") && operandIndex.MatchString(format)
}
