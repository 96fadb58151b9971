package test

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// In Upbound's assertions, a key or a value in parentheses is an expression. A key may also loop, or bind a name.
var (
	expressionValue = regexp.MustCompile(`(?s)^\(.+\)$`)
	expressionKey   = regexp.MustCompile(`(?s)^\(.+\)$|^~\w*\.|->\s*\w+$`)
)

func findExpression(v document.Value, path document.Path) (document.Path, bool) {
	for key, value := range v.Members() {
		at := append(slices.Clip(path), document.Key(key))
		if expressionKey.MatchString(key) {
			return at, true
		}
		if below, found := findExpression(value, at); found {
			return below, true
		}
	}
	for i, item := range v.Items() {
		if below, found := findExpression(item, append(slices.Clip(path), document.Index(i))); found {
			return below, true
		}
	}
	return path, expressionValue.MatchString(v.Str())
}

// unescaped takes the backslashes from around each key and value that they keep from being an expression.
func unescaped(v document.Value) document.Value {
	switch v.Kind() {
	case document.String:
		return document.NewString(unescapedText(v.Str())).MadeFrom(v)
	case document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return unescaped(item) })
	case document.Object:
		var members []document.Member
		for key, value := range v.Members() {
			members = append(members, document.Field(unescapedText(key), unescaped(value)))
		}
		return document.NewObject(members...)
	default:
		return v
	}
}

func unescapedText(text string) string {
	if len(text) > 2 && strings.HasPrefix(text, `\`) && strings.HasSuffix(text, `\`) {
		return text[1 : len(text)-1]
	}
	return text
}
