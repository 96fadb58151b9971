package yaml

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// InlineComment fills a comment of JSON, in File.Masked, if more follows on its line. No text holds this byte.
const InlineComment = 0

// commentedJSON is two views of a JSON text with comments. Both keep every offset.
type commentedJSON struct {
	bare       string // with blanks for the comments and the trailing commas
	masked     string // as File.Masked
	hasInline  bool
	mayBeJSON5 bool
}

func startsJSONComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

// holdsJSONComment tells a comment from the slashes of a URL or a glob.
func holdsJSONComment(text string) bool {
	return strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "/* ") || strings.Contains(text, " // ") || strings.Contains(text, " /* ")
}

// commentLength is 0 if text starts with no comment, or with one that is not closed or not UTF-8.
func commentLength(text string) int {
	length := 0
	switch {
	case strings.HasPrefix(text, "//"):
		if length = strings.IndexAny(text, "\r\n"); length < 0 {
			length = len(text)
		}
	case strings.HasPrefix(text, "/*"):
		if inside := strings.Index(text[len("/*"):], "*/"); inside >= 0 {
			length = len("/**/") + inside
		}
	}
	if !utf8.ValidString(text[:length]) {
		return 0
	}
	return length
}

// uncomment takes any text. What is no comment and no trailing comma it leaves for the scanner to judge.
func uncomment(text string) (plain commentedJSON) {
	bare := []byte(text)
	var comments [][2]int
	last, beforeLast := -1, -1 // the last two bytes that are part of a token
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c <= ' ':
			continue
		case c == '/' && startsJSONComment(text[at:]):
			length := commentLength(text[at:])
			if length == 0 {
				at = len(text)
				continue
			}
			comments = append(comments, [2]int{at, at + length})
			at += length - 1
			continue
		case c == '"':
			if at = closingQuote(text, at); at < 0 {
				at = len(text)
			}
		case c == '\'' || c == ':' && last >= 0 && text[last] != '"':
			plain.mayBeJSON5 = true
		case (c == '}' || c == ']') && beforeLast >= 0 && text[last] == ',' && text[beforeLast] != '{' && text[beforeLast] != '[':
			bare[last] = ' '
		}
		last, beforeLast = at, last
	}
	plain.cover(text, bare, comments)
	return plain
}

// cover fills the comments in both views. In the masked one, a comment of several lines is one long line, which no
// edit can cut in two.
func (plain *commentedJSON) cover(text string, bare []byte, comments [][2]int) {
	masked := []byte(text)
	for _, comment := range slices.Backward(comments) {
		start, end := comment[0], comment[1]
		next := len(text) - len(strings.TrimLeft(text[end:], " \t"))
		filler := byte('#')
		if next < len(text) && masked[next] != '#' && masked[next] != '\r' && masked[next] != '\n' {
			filler = InlineComment
			plain.hasInline = true
		}
		for at := start; at < end; at++ {
			masked[at] = filler
			if bare[at] != '\r' && bare[at] != '\n' {
				bare[at] = ' '
			}
		}
	}
	plain.bare = string(bare)
	plain.masked = string(masked)
}
