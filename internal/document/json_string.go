package document

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// specialBytes tests the eight bytes at a position for those that JSON does not take as they are inside a string: a quote,
// a backslash, a control character, or one outside ASCII. Its lowest bit that is set is in the first such byte.
func specialBytes(text string, at int) uint64 {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
	// Subtracting sets the high bit of a byte that was below a space, or that the XOR made zero.
	return (word | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & highBits
}

// skipPlain returns the position of the first of the specialBytes from at.
func skipPlain(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		if special := specialBytes(text, at); special != 0 {
			return at + bits.TrailingZeros64(special)/8
		}
	}
	for at < len(text) && text[at] >= ' ' && text[at] < utf8.RuneSelf && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

// unquote returns the content of a checked JSON string.
func unquote(quoted string, escaped bool) string {
	if !escaped {
		return quoted[1 : len(quoted)-1]
	}
	return unescape(quoted[1 : len(quoted)-1]).text
}

// checkedString returns the string whose quote is at start in a checked text, and where it ends.
func checkedString(text string, start int) (Value, int) {
	end := skipPlain(text, start+1)
	if text[end] == '"' {
		return Value{kind: String, text: text[start+1 : end]}, end + 1
	}
	for ; ; end++ {
		end += strings.IndexByte(text[end:], '"')
		if backslashes := end - len(strings.TrimRight(text[:end], `\`)); backslashes%2 == 0 {
			return unescape(text[start+1 : end]), end + 1
		}
	}
}

// unescape counts the escapes of the string as it goes, since only what had one can need one.
func unescape(rest string) Value {
	at := strings.IndexByte(rest, '\\')
	if at < 0 {
		return Value{kind: String, text: rest}
	}
	var content strings.Builder
	content.Grow(len(rest))
	escapes := 0
	for ; at >= 0; at = strings.IndexByte(rest, '\\') {
		content.WriteString(rest[:at])
		r, width := '\n', len(`\n`)
		if rest[at+1] != 'n' {
			r, width = decodeEscape(rest[at:])
		}
		content.WriteRune(r)
		if r < utf8.RuneSelf {
			escapes += max(len(asciiEscapes[r])-1, 0)
		}
		rest = rest[at+width:]
	}
	content.WriteString(rest)
	return Value{kind: String, text: content.String(), extra: uint32(escapes)}
}

var asciiEscapes = func() (escapes [utf8.RuneSelf]string) {
	const hex = "0123456789abcdef"
	for c := range int(' ') {
		escapes[c] = `\u00` + hex[c>>4:][:1] + hex[c&0xf:][:1]
	}
	escapes['"'] = `\"`
	escapes['\\'] = `\\`
	escapes['\b'] = `\b`
	escapes['\f'] = `\f`
	escapes['\n'] = `\n`
	escapes['\r'] = `\r`
	escapes['\t'] = `\t`
	return escapes
}()

// escapeAt returns how JSON spells the character at which skipPlain has stopped, or "" if it takes it as it is.
func escapeAt(s string, at int) (spelling string, width int) {
	if c := s[at]; c < utf8.RuneSelf {
		return asciiEscapes[c], 1
	}
	return escapeRune(s[at:])
}

func escapeRune(s string) (spelling string, width int) {
	if _, width = utf8.DecodeRuneInString(s); width == 1 {
		return string(utf8.RuneError), 1
	}
	return "", width
}

func countEscapes(s string) (extra uint32) {
	for at := skipPlain(s, 0); at < len(s); at = skipPlain(s, at) {
		spelling, width := escapeAt(s, at)
		extra += uint32(max(len(spelling)-width, 0))
		at += width
	}
	return extra
}

// AppendQuoted appends s as a JSON string. It escapes only what JSON demands.
func AppendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	start := 0
	for at := skipPlain(s, 0); at < len(s); at = skipPlain(s, at) {
		spelling, width := escapeAt(s, at)
		if spelling != "" {
			out = append(append(out, s[start:at]...), spelling...)
			start = at + width
		}
		at += width
	}
	return append(append(out, s[start:]...), '"')
}
