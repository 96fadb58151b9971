package document

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// NewInt returns an integer.
func NewInt(i int64) Value { return Value{kind: Integer, text: strconv.FormatInt(i, 10)} }

// NewFloat returns a float, spelt as encoding/json would spell it. It must be finite.
func NewFloat(f float64) Value {
	if abs := math.Abs(f); abs != 0 && (abs < 1e-6 || abs >= 1e21) {
		return Value{kind: Float, text: strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)}
	}
	return Value{kind: Float, text: strconv.FormatFloat(f, 'f', -1, 64)}
}

// NewNumber returns the number with this spelling, which must be valid in JSON.
func NewNumber(text string) Value {
	const digitsThatAlwaysFit = 18
	if !isIntegerLiteral(text) {
		return Value{kind: Float, text: text}
	}
	if len(text) > digitsThatAlwaysFit {
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			return Value{kind: Float, text: text}
		}
	}
	return Value{kind: Integer, text: text}
}

func isIntegerLiteral(number string) bool {
	for i := range len(number) {
		if c := number[i]; c == '.' || c|0x20 == 'e' {
			return false
		}
	}
	return true
}

// Int returns an Integer's value, and 0 for anything else.
func (v Value) Int() int64 {
	if v.kind != Integer {
		return 0
	}
	i, _ := strconv.ParseInt(v.text, 10, 64)
	return i
}

// Float returns the float64 nearest to a number, which is infinite for one such as 1e400, and 0 for anything else.
func (v Value) Float() float64 {
	if !v.IsNumber() {
		return 0
	}
	f, _ := strconv.ParseFloat(v.text, 64)
	return f
}

// Decimal returns a number as text with no exponent: an integer of any size digit for digit, and a float
// in the fewest digits that identify it.
func (v Value) Decimal() string {
	if isIntegerLiteral(v.text) {
		return v.text
	}
	if f := v.Float(); !math.IsInf(f, 0) {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return v.text
}

// Scientific returns a number as its digits, with their sign, and a power of ten. Equal numbers give the same.
func (v Value) Scientific() (digits string, exponent int64) {
	d := parseDecimal(v.text)
	if d.negative {
		return "-" + d.digits, d.exponent
	}
	return cmp.Or(d.digits, "0"), d.exponent
}

// decimal is a number as ±digits × 10^exponent, in the one form that all its spellings share.
type decimal struct {
	negative bool
	digits   string
	exponent int64
}

func parseDecimal(text string) decimal {
	var d decimal
	text, d.negative = strings.CutPrefix(text, "-")
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		d.exponent, _ = strconv.ParseInt(text[at+1:], 10, 48) // saturates
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	significant := strings.TrimLeft(whole+fraction, "0")
	d.digits = strings.TrimRight(significant, "0")
	if d.digits == "" {
		return decimal{}
	}
	d.exponent += int64(len(significant) - len(d.digits) - len(fraction))
	return d
}
