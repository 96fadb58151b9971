// Package sample writes texts that fit a schema's format or pattern.
package sample

import (
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Longest is the length past which no text is grown.
const Longest = 4096

// formats holds a text of each format that a cluster checks, with room for a number from 1 to 28.
var formats = map[string]string{
	"byte":      "c2FtcGxlAA%02d",
	"cidr":      "10.%d.0.0/16",
	"date":      "2024-01-%02d",
	"date-time": "2024-01-%02dT00:00:00Z",
	"datetime":  "2024-01-%02dT00:00:00Z",
	"duration":  "%dh",
	"email":     "user%d@example.org",
	"hostname":  "host%d.example.org",
	"ipv4":      "192.0.2.%d",
	"ipv6":      "2001:db8::%d",
	"mac":       "00:00:5e:00:53:%02d",
	"uri":       "https://example.org/%d",
	"uuid":      "00000000-0000-4000-8000-0000000000%02d",
	"uuid4":     "00000000-0000-4000-8000-0000000000%02d",
}

// OfFormat returns a text of a format, or "" if a cluster checks no such format. Those for different n differ.
func OfFormat(name string, n int) string {
	if format, known := formats[name]; known {
		return fmt.Sprintf(format, 1+n%28)
	}
	return ""
}

// Matching returns a text that a pattern matches, within the lengths if it finds one.
func Matching(pattern string, shortest, longest, n int) string {
	const usualLength = 6
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	least := sampler{variant: n}
	least.write(tree)
	wanted := min(max(usualLength, shortest), longest)
	grown := sampler{variant: n, spare: wanted - utf8.RuneCountInString(least.text.String())}
	grown.write(tree)
	return grown.text.String()
}

// sampler writes one text that an expression matches.
type sampler struct {
	text    strings.Builder
	variant int
	spare   int // how many more characters than the least to write, where a repeat allows it
	steps   int
}

func (s *sampler) write(e *syntax.Regexp) {
	s.steps++
	switch e.Op {
	case syntax.OpLiteral:
		s.text.WriteString(string(e.Rune))
	case syntax.OpCharClass:
		s.text.WriteRune(pick(e.Rune, s.variant))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.text.WriteRune(pick([]rune{'a', 'z'}, s.variant))
	case syntax.OpConcat, syntax.OpCapture:
		for _, part := range e.Sub {
			s.write(part)
		}
	case syntax.OpAlternate:
		s.write(e.Sub[s.variant%len(e.Sub)])
	case syntax.OpStar:
		s.repeat(e.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(e.Sub[0], 1, -1)
	case syntax.OpQuest:
		s.repeat(e.Sub[0], 0, 1)
	case syntax.OpRepeat:
		s.repeat(e.Sub[0], e.Min, e.Max)
	default: // anchors match no text
	}
}

// repeat takes a negative most for no bound.
func (s *sampler) repeat(e *syntax.Regexp, fewest, most int) {
	const mostSteps = 8 * Longest
	for i := 0; i < fewest && s.steps < mostSteps; i++ {
		s.write(e)
	}
	shortest := sampler{variant: s.variant, steps: s.steps}
	if s.spare > 0 && s.steps < mostSteps {
		shortest.write(e)
		s.steps = shortest.steps
	}
	length := utf8.RuneCountInString(shortest.text.String())
	for i := fewest; i != most && length > 0 && length <= s.spare && s.steps < mostSteps; i++ {
		s.spare -= length
		s.write(e)
	}
}

// pick returns a character of a class, given as pairs of bounds. Letters and digits come first.
func pick(ranges []rune, variant int) rune {
	var choices []rune
	for _, r := range "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				choices = append(choices, r)
			}
		}
	}
	if len(choices) > 0 {
		return choices[variant%len(choices)]
	}
	for _, bound := range ranges {
		if unicode.IsGraphic(bound) {
			return bound
		}
	}
	return ' '
}
