package document

import (
	"encoding/base64"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// PlainScalar returns what kubectl makes of an unquoted YAML scalar, which is YAML 1.1 less its dates and
// base 60, except that an integer of any size keeps its digits. It is Absent for .inf and .nan.
func PlainScalar(text string) Value {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return NewNull()
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return NewBool(true)
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return NewBool(false)
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return Value{}
	}
	if c := text[0]; '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' {
		if n := yamlNumber(text); n.Exists() {
			return n
		}
	}
	return NewString(text)
}

var yamlFloat = regexp.MustCompile(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

func yamlNumber(text string) Value {
	if text[0] != '.' {
		text = strings.ReplaceAll(text, "_", "")
	} else if f, err := strconv.ParseFloat(text, 64); err == nil {
		return NewNumber(NewFloat(f).text)
	}
	if i, err := strconv.ParseInt(text, 0, 64); err == nil {
		return NewInt(i)
	}
	if u, err := strconv.ParseUint(text, 0, 64); err == nil {
		return NewNumber(strconv.FormatUint(u, 10))
	}
	if !yamlFloat.MatchString(text) {
		return Value{}
	}
	if isIntegerLiteral(text) {
		digits := strings.TrimLeft(text, "+-0")
		if text[0] == '-' {
			digits = "-" + digits
		}
		return NewNumber(digits)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return NewNumber(NewFloat(f).text) // kubectl sends JSON, where 1.0 has become 1
	}
	return Value{}
}

// Text pasted from a web page may have these for indentation or after a colon, where YAML takes them for letters.
const (
	noBreakSpace      = "\u00a0"
	noBreakSpaceCause = "a no-break space stands where a space belongs; replace it, or quote the text"
)

func yamlScalar(node *yaml.Node) (Value, error) {
	if node.Style&yaml.TaggedStyle != 0 {
		return taggedScalar(node)
	}
	if node.Style != 0 {
		return NewString(node.Value), nil
	}
	if strings.HasPrefix(node.Value, noBreakSpace) || strings.Contains(node.Value, ":"+noBreakSpace) {
		return Value{}, nodeError(node, noBreakSpaceCause)
	}
	if v := PlainScalar(node.Value); v.Exists() {
		return v, nil
	}
	return Value{}, nodeError(node, "JSON has no infinity or NaN; quote it to make it a string")
}

func taggedScalar(node *yaml.Node) (Value, error) {
	var fits bool
	v := PlainScalar(node.Value)
	switch node.Tag {
	case "!!null":
		fits = v.kind == Null
	case "!!bool":
		fits = v.kind == Bool
	case "!!int":
		fits = v.IsNumber() && isIntegerLiteral(v.text)
	case "!!float":
		fits = v.IsNumber()
	case "!!binary":
		decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(node.Value), ""))
		v, fits = NewString(string(decoded)), err == nil && utf8.Valid(decoded)
	default:
		return NewString(node.Value), nil
	}
	if !fits {
		return Value{}, nodeError(node, "a value tagged "+node.Tag+" cannot be read as one")
	}
	return v, nil
}
