package yaml

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// TextLines says where each line of a string stands, as a count of lines below the start of its node. Every style
// keeps the characters that are not space, and in their order, so a line is where the first of its own is.
func (f *File) TextLines(node *Node) []int {
	source := writtenText{rest: f.Text[node.Start:node.End], style: node.Style}
	switch {
	case node.Style.IsBlockScalar():
		_, source.rest, _ = strings.Cut(source.rest, "\n")
		source.line = 1
	case node.Style == SingleQuoted || node.Style == DoubleQuoted:
		source.rest = source.rest[1:]
	}
	var lines []int
	for text := range strings.Lines(node.Value.Str()) {
		source.skipSpace()
		lines = append(lines, source.line)
		for _, c := range text {
			if !unicode.IsSpace(c) {
				source.skipSpace()
				source.skipCharacter()
			}
		}
	}
	return lines
}

// writtenText is what is left of a string as it is written.
type writtenText struct {
	rest  string
	style Style
	line  int
}

func (s *writtenText) skipSpace() {
	for s.rest != "" {
		c, size := utf8.DecodeRuneInString(s.rest)
		if s.style == DoubleQuoted && c == '\\' && len(s.rest) > 1 && strings.IndexByte("ntrvfN_LP \t\r\n", s.rest[1]) >= 0 {
			c, size = rune(s.rest[1]), 2
		} else if !unicode.IsSpace(c) {
			return
		}
		if c == '\n' {
			s.line++
		}
		s.rest = s.rest[size:]
	}
}

func (s *writtenText) skipCharacter() {
	_, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case s.style == SingleQuoted && strings.HasPrefix(s.rest, "''"):
		size = 2
	case s.style == DoubleQuoted && len(s.rest) > 1 && s.rest[0] == '\\':
		size = max(hexEscapeWidths[s.rest[1]], 2)
	}
	s.rest = s.rest[min(size, len(s.rest)):]
}
