package cli

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// printable escapes control characters, those that turn the direction of text, and commands to a CI system.
func printable(text string) string {
	text = withoutCommands(text)
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isUnsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isUnsafe(r rune) bool { return !unicode.IsGraphic(r) }

// GitHub Actions, Azure Pipelines and TeamCity obey these anywhere in a line of a job's output. The escape is JSON's.
var bracketCommands = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`, "##teamcity[", `#\u0023teamcity[`)

// GitHub Actions obeys ::NAME at the start of a line, which is also where a tool such as cut may leave it. Elsewhere
// only its own names are looked for, so that an ARN stays as it is.
var colonCommand = sync.OnceValue(func() *regexp.Regexp {
	const names = `error|warning|notice|debug|group|endgroup|echo|stop-commands|save-state|(?:add|set|remove)-[a-z]+`
	return regexp.MustCompile(`(?m)(^[\pZ\t]*):(:[^0-9/])|:(:(?:` + names + `)\b)`)
})

// withoutCommands escapes what a CI system would take for a command if it were printed.
func withoutCommands(text string) string {
	if strings.Contains(text, "##") {
		text = bracketCommands.Replace(text)
	}
	if strings.Contains(text, "::") {
		text = colonCommand().ReplaceAllString(text, `$1\u003a$2$3`)
	}
	return text
}
