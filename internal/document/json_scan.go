package document

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The scanner checks a JSON text and notes where its containers end, in one pass. jsontext can do either
// but not both at once: reading token by token to learn the offsets costs several times its plain check.
// So the scanner only says yes or no, jsontext explains a no, and FuzzJSON holds that the two agree.

// A container shorter than this is cheaper to scan again than to note.
const shortestNoted = 96

// span is what the scanner learnt of one container.
type span struct {
	start, end uint32
	length     uint32 // items or members
	count      uint32 // the same, at any depth
	depth      uint32
	next       uint32 // the position of the first span after its end
}

// outline is a checked JSON text with the spans of its larger containers, in order of their start.
type outline struct {
	text   string
	spans  []span
	spaced bool // it has white space between its tokens
	// Its values get the origin, unless that is nil, and the arena gives it to the scalars.
	origin  *Origin
	scalars *Arena
}

type scanner struct {
	outline
	maxDepth        int
	tooDeep         bool
	allowDuplicates bool
	isRescan        bool     // no spans are noted
	keys            []string // of the objects that are open
}

// failed is the position that the scanner's methods return for bad text.
const failed = -1

// next returns the first byte from at that is no white space, and its position. The byte is 0 at the end of the text,
// and after a failure.
func (s *scanner) next(at int) (byte, int) {
	for ; uint(at) < uint(len(s.text)); at++ {
		if c := s.text[at]; !isSpace(c) {
			return c, at
		}
		s.spaced = true
	}
	return 0, at
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

// container scans the array or object that opens at start, level containers deep.
func (s *scanner) container(start, level int) (found span, ok bool) {
	if level > s.maxDepth {
		s.tooDeep = true
		return found, false
	}
	slot := len(s.spans)
	firstKey := len(s.keys)
	if !s.isRescan {
		s.spans = append(s.spans, span{})
	}
	isObject := s.text[start] == '{'
	closer := s.text[start] + ('}' - '{') // ] is as far from [
	c, at := s.next(start + 1)
	for more := c != closer; more; {
		if isObject {
			c, at = s.key(c, at)
		}
		switch c {
		case '"':
			at, _ = scanString(s.text, at)
		case '{', '[':
			child, ok := s.container(at, level+1)
			if !ok {
				return found, false
			}
			at = int(child.end)
			found.count += child.count
			found.depth = max(found.depth, child.depth)
		default:
			at = scanScalar(s.text, at)
		}
		found.length++
		c, at = s.next(at)
		if more = c == ','; more {
			c, at = s.next(at + 1)
		}
	}
	if c != closer || hasDuplicate(s.keys[firstKey:]) {
		return found, false
	}
	s.keys = s.keys[:firstKey]
	found.start = uint32(start)
	found.end = uint32(at + 1)
	found.count += found.length
	found.depth++
	if at-start < shortestNoted || s.isRescan {
		s.spans = s.spans[:slot]
	} else {
		found.next = uint32(len(s.spans))
		s.spans[slot] = found
	}
	return found, true
}

// key scans a key that starts with the byte c, and its colon. It returns what next does for the value.
func (s *scanner) key(c byte, at int) (byte, int) {
	if c != '"' {
		return 0, failed
	}
	end, escaped := scanString(s.text, at)
	if end == failed {
		return 0, failed
	}
	if !s.allowDuplicates {
		s.keys = append(s.keys, unquote(s.text[at:end], escaped))
	}
	if c, at = s.next(end); c != ':' {
		return 0, failed
	}
	return s.next(at + 1)
}

// hasDuplicate may reorder the keys.
func hasDuplicate(keys []string) bool {
	if len(keys) > wideObject {
		slices.Sort(keys)
		return len(slices.Compact(keys)) < len(keys)
	}
	for i := 1; i < len(keys); i++ {
		if slices.Contains(keys[:i], keys[i]) {
			return true
		}
	}
	return false
}

func scanScalar(text string, at int) int {
	if at == failed || at >= len(text) {
		return failed
	}
	switch text[at] {
	case '"':
		end, _ := scanString(text, at)
		return end
	case 't':
		return scanWord(text, at, "true")
	case 'f':
		return scanWord(text, at, "false")
	case 'n':
		return scanWord(text, at, "null")
	default:
		return scanNumber(text, at)
	}
}

func scanWord(text string, at int, word string) int {
	if !strings.HasPrefix(text[at:], word) {
		return failed
	}
	return at + len(word)
}

func scanNumber(text string, at int) int {
	if text[at] == '-' {
		at++
	}
	if at < len(text) && text[at] == '0' {
		at++
	} else if at = scanDigits(text, at); at == failed {
		return failed
	}
	if at < len(text) && text[at] == '.' {
		if at = scanDigits(text, at+1); at == failed {
			return failed
		}
	}
	if at < len(text) && text[at]|0x20 == 'e' {
		at++
		if at < len(text) && (text[at] == '+' || text[at] == '-') {
			at++
		}
		return scanDigits(text, at)
	}
	return at
}

func scanDigits(text string, start int) int {
	at := start
	for at < len(text) && '0' <= text[at] && text[at] <= '9' {
		at++
	}
	if at == start {
		return failed
	}
	return at
}

// scanString scans the string whose quote is at start.
func scanString(text string, start int) (end int, escaped bool) {
	// Strings are most of a document, and in most of them the first special byte is the closing quote.
	for at := start + 1; at+8 <= len(text); at += 8 {
		if special := specialBytes(text, at); special != 0 {
			if at += bits.TrailingZeros64(special) / 8; text[at] == '"' {
				return at + 1, false
			}
			break
		}
	}
	return scanAnyString(text, start)
}

func scanAnyString(text string, start int) (end int, escaped bool) {
	for at := start + 1; ; {
		if at = skipPlain(text, at); at >= len(text) {
			return failed, false
		}
		width := 0
		switch c := text[at]; {
		case c == '"':
			return at + 1, escaped
		case c == '\\' && at+1 < len(text) && text[at+1] == 'n': // a file in a string has one on every line
			width, escaped = len(`\n`), true
		case c == '\\':
			_, width = decodeEscape(text[at:])
			escaped = true
		case c >= utf8.RuneSelf:
			if _, size := utf8.DecodeRuneInString(text[at:]); size > 1 {
				width = size
			}
		}
		if width == 0 {
			return failed, false
		}
		at += width
	}
}

// decodeEscape reads the escape that text starts with. The width is 0 if it is not a valid one.
func decodeEscape(text string) (r rune, width int) {
	const names, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	if len(text) < len(`\n`) {
		return 0, 0
	}
	if i := strings.IndexByte(names, text[1]); i >= 0 {
		return rune(meanings[i]), len(`\n`)
	}
	first, ok := decodeHexEscape(text)
	if !ok {
		return 0, 0
	}
	if !utf16.IsSurrogate(first) {
		return first, hexEscapeWidth
	}
	second, _ := decodeHexEscape(text[hexEscapeWidth:])
	if r = utf16.DecodeRune(first, second); r == utf8.RuneError {
		return 0, 0
	}
	return r, 2 * hexEscapeWidth
}

const hexEscapeWidth = len(`\u0000`)

func decodeHexEscape(text string) (rune, bool) {
	if len(text) < hexEscapeWidth || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	code, err := strconv.ParseUint(text[2:hexEscapeWidth], 16, 16)
	return rune(code), err == nil
}
