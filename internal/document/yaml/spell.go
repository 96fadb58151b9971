package yaml

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Spell returns a string as a scalar on one line outside brackets, in quotes if any common reader needs them.
func Spell(s string) string {
	if NeedsQuotes(s) || isTypedElsewhere(s) {
		return Quote(s)
	}
	return s
}

// Quote returns a string in double quotes.
func Quote(s string) string {
	return strconv.Quote(strings.ToValidUTF8(s, string(utf8.RuneError))) // YAML has all of Go's escapes
}

// Other YAML 1.1 readers take these for dates and for numbers in base 60.
var dateOrClock = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?([Tt ].*)?|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)

var unusualInWords = complement(setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"))

// NeedsQuotes reports whether s, unquoted in a block, would be read as anything but that string.
func NeedsQuotes(s string) bool {
	if !mayBeTyped(s) && unusualInWords.index(s) == len(s) {
		return false
	}
	if PlainScalar(s).Kind() != document.String || s == "<<" || s == "=" || s == "-" || !utf8.ValidString(s) {
		return true
	}
	badStart := s[0] != '-' && indicators[s[0]] || strings.HasPrefix(s, "- ") || strings.HasPrefix(s, "---") || strings.HasPrefix(s, "...")
	badEnd := strings.HasSuffix(s, " ") || strings.HasSuffix(s, ":")
	return badStart || badEnd || strings.Contains(s, ": ") || strings.Contains(s, " #") ||
		strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) ||
		s[0] <= '9' && dateOrClock.MatchString(s)
}

// What PyYAML, js-yaml or Psych give a type, and kubectl does not. Psych ignores case and allows commas among digits,
// and all three take numbers of any size.
var typedElsewhere = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:yes|no|true|false|on|off|null|[-+]?\.inf|\.nan|-?\d{4}-\d\d?-\d\d?[t\s].*|` +
		`[-+]?(0x[\da-f_,]+|0[bo][\d_,]+|(\d[\d_,]*(\.[\d_]*)?|\.[\d_]+)(e[-+]?\d+)?|\.e[-+]\d+))$`)
})

func isTypedElsewhere(s string) bool {
	return mayBeTyped(s) && strings.Count(s, ".") <= 1 && typedElsewhere().MatchString(s)
}

// SpellNumber returns a number of JSON so that YAML 1.1 reads it as one. That wants a dot before an exponent, and a sign in it.
func SpellNumber(text string) string {
	at := strings.IndexAny(text, "eE")
	if at < 0 {
		return text
	}
	digits, exponent := text[:at], text[at+1:]
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if exponent[0] != '-' && exponent[0] != '+' {
		exponent = "+" + exponent
	}
	return digits + "e" + exponent
}
