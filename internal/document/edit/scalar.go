package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// scalar spells a value on one line with the quoting of a model, if that can hold it. It returns false for a
// string that is better written as a block.
func (e *editor) scalar(model *yaml.Node, v document.Value, isTagged bool) (text string, isOneLine bool) {
	s := v.Str()
	switch {
	case e.file.Format == document.JSON:
		return v.String(), true
	case v.Kind() != document.String && model.Style == yaml.Plain && model.Tag() == "" && model.Text != "" && document.Identical(model.Value, v):
		return model.Text, true // an alias is spelt as its anchor was: 0644
	case v.Kind() != document.String:
		return v.Text(), true
	case isQuoted(model.Style):
		return quote(s, model.Style), true
	case !e.inFlow() && strings.Contains(s, "\n"):
		return "", false
	case isWord(s) && (isTagged || isBareDate(model) && yaml.PlainScalar(s).Kind() == document.String):
		return s, true
	case e.inFlow():
		return flowString(s), true
	default:
		return yaml.Spell(s), true
	}
}

// isBareDate reports whether an author left a string unquoted that some readers take for a date or a time.
func isBareDate(n *yaml.Node) bool {
	return n.Style == yaml.Plain && n.Value.Kind() == document.String && n.Tag() == "" && yaml.NeedsQuotes(n.Text)
}

// isWord reports whether a text can stand unquoted anywhere, whatever type it would then have.
func isWord(s string) bool {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return s != "" && strings.Trim(s, alphanumeric+".:+-_") == "" && strings.Trim(s, ".:-") == s
}

// quote returns a string in the quotes of a style, or in double ones if single ones cannot hold it.
func quote(s string, style yaml.Style) string {
	if style == yaml.SingleQuoted && isPrintable(s, "\t") {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return yaml.Quote(s)
}

// isPrintable reports whether a text needs no escapes, given that it may hold the characters in also.
func isPrintable(s, also string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsGraphic(r) && r != zeroWidthJoiner && !strings.ContainsRune(also, r)
	})
}

const zeroWidthJoiner = '\u200d' // in emoji

// flowString returns a string as a scalar inside brackets.
func flowString(s string) string {
	if strings.ContainsAny(s, ",[]{}?") {
		return yaml.Quote(s)
	}
	return yaml.Spell(s)
}
