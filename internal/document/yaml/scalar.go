package yaml

import (
	"encoding/base64"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

var (
	numberStarts = setOf("0123456789+-.")
	wordStarts   = setOf("~nNtTyYoOfF")
	// Text with any other byte is no number, which spares strconv the errors that it allocates.
	notInNumbers = complement(setOf("0123456789+-._abcdefABCDEFxXoO"))
)

// mayBeTyped is false for most texts that PlainScalar takes for strings, and true for all that it does not.
func mayBeTyped(text string) bool {
	return text == "" || numberStarts[text[0]] || len(text) <= len("false") && wordStarts[text[0]]
}

func isSurelyString(text string) bool {
	if !mayBeTyped(text) {
		return true
	}
	_, isKeyword := keyword(text)
	return !isKeyword && !numberStarts[text[0]]
}

func keyword(text string) (v document.Value, isKeyword bool) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return document.NewNull(), true
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return document.NewBool(true), true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return document.NewBool(false), true
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return document.Value{}, true
	default:
		return document.Value{}, false
	}
}

// PlainScalar returns what kubectl makes of an unquoted YAML scalar, which is YAML 1.1 less its dates and
// base 60, except that an integer of any size keeps its digits. It is Absent for .inf and .nan.
func PlainScalar(text string) document.Value {
	if !mayBeTyped(text) {
		return document.NewString(text)
	}
	if v, isKeyword := keyword(text); isKeyword {
		return v
	}
	if isDecimal(text) {
		return document.NewNumber(text)
	}
	if numberStarts[text[0]] && mayBeNumber(text) {
		if n := number(text); n.Exists() {
			return n
		}
	}
	return document.NewString(text)
}

// Bare is PlainScalar for a text that someone typed. What is no string keeps that spelling.
func Bare(text string) document.Value {
	v := PlainScalar(text)
	if !v.Exists() || v.Kind() == document.String || text == "" {
		return v
	}
	return v.WithSpelling(text)
}

var notDigits = complement(setOf("0123456789"))

// isDecimal reports whether text is a whole number as JSON spells it, with no sign.
func isDecimal(text string) bool {
	return notDigits.index(text) == len(text) && (text[0] != '0' || len(text) == 1)
}

// mayBeNumber is false for most versions, addresses, dates and quantities.
func mayBeNumber(text string) bool {
	return notInNumbers.index(text) == len(text) && strings.Count(text, ".") <= 1 && strings.Count(text[1:], "-") <= 1
}

var floatPattern = regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

func number(text string) document.Value {
	if text[0] == '.' {
		return float(text)
	}
	text = strings.ReplaceAll(text, "_", "")
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return document.NewInt(i)
	}
	if u, err := strconv.ParseUint(text, 0, 64); err == nil {
		return document.NewNumber(strconv.FormatUint(u, 10))
	}
	if !floatPattern.MatchString(text) {
		return document.Value{}
	}
	if strings.ContainsAny(text, ".eE") {
		return float(text)
	}
	digits := strings.TrimLeft(text, "+-0")
	if text[0] == '-' {
		digits = "-" + digits
	}
	return document.NewNumber(digits)
}

// float spells its number as JSON would, since kubectl sends JSON, where 1.0 has become 1.
func float(text string) document.Value {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return document.Value{}
	}
	return document.NewNumber(document.NewFloat(f).Text())
}

// typeScalar gives a scalar the value that its text, style and tag mean.
func (p *parser) typeScalar(n *Node) {
	switch tag := n.Tag(); {
	case tag != "":
		n.Value = TaggedScalar(tag, n.Text)
		if !n.Value.Exists() {
			p.fail(n.Outset(), "a value tagged "+tag+" cannot be read as one")
		}
	case n.Style != Plain:
		n.Value = document.NewString(n.Text)
	case p.hasNoBreakSpace && !p.AsKubectl && hasMisplacedNoBreakSpace(n.Text):
		p.fail(n.Outset(), noBreakSpaceCause)
	default:
		n.Value = p.plainValue(n.Text)
		if !n.Value.Exists() {
			p.fail(n.Outset(), "JSON has no infinity or NaN; quote it to make it a string")
		}
	}
}

func (p *parser) plainValue(text string) document.Value {
	if p.Plain != nil {
		return p.Plain(text)
	}
	return PlainScalar(text)
}

func hasMisplacedNoBreakSpace(text string) bool {
	return strings.HasPrefix(text, noBreakSpace) || strings.Contains(text, ":"+noBreakSpace)
}

// TaggedScalar returns the value of a scalar with a tag, or Absent if the text does not fit it.
// A tag that is not YAML's own makes a string.
func TaggedScalar(tag, text string) document.Value {
	var fits bool
	v := PlainScalar(text)
	switch tag {
	case "!!null":
		fits = v.Kind() == document.Null
	case "!!bool":
		fits = v.Kind() == document.Bool
	case "!!int":
		fits = v.IsNumber() && !strings.ContainsAny(v.Text(), ".eE")
	case "!!float":
		fits = v.IsNumber()
	case "!!binary":
		decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
		v = document.NewString(string(decoded))
		fits = err == nil && utf8.Valid(decoded)
	default:
		return document.NewString(text)
	}
	if !fits {
		return document.Value{}
	}
	return v
}
