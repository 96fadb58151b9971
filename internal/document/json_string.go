package document

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// skipPlain returns the position of the first byte from at that JSON does not take as it is inside a
// string: a quote, a backslash, a control character, or one outside ASCII. Strings are most of a
// document, so it tests eight bytes at a time.
func skipPlain(text string, at int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		b := text[at : at+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Subtracting sets the high bit of a byte that was below a space, or that the XOR made zero.
		special := (word | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & highBits
		if special != 0 {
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
	return unescape(quoted[1 : len(quoted)-1])
}

func unescape(rest string) string {
	var content strings.Builder
	content.Grow(len(rest))
	for {
		at := strings.IndexByte(rest, '\\')
		if at < 0 {
			content.WriteString(rest)
			return content.String()
		}
		r, width := decodeEscape(rest[at:])
		content.WriteString(rest[:at])
		content.WriteRune(r)
		rest = rest[at+width:]
	}
}

var controlEscapes = func() (escapes [' ']string) {
	const hex = "0123456789abcdef"
	for c := range escapes {
		escapes[c] = `\u00` + hex[c>>4:][:1] + hex[c&0xf:][:1]
	}
	escapes['\b'] = `\b`
	escapes['\f'] = `\f`
	escapes['\n'] = `\n`
	escapes['\r'] = `\r`
	escapes['\t'] = `\t`
	return escapes
}()

// nextEscape finds the first byte of s that JSON must spell another way. It returns len(s) if there is none.
func nextEscape(s string) (at int, spelling string) {
	for {
		if at = skipPlain(s, at); at == len(s) {
			return at, ""
		}
		switch c := s[at]; {
		case c == '"':
			return at, `\"`
		case c == '\\':
			return at, `\\`
		case c < ' ':
			return at, controlEscapes[c]
		}
		_, size := utf8.DecodeRuneInString(s[at:])
		if size == 1 {
			return at, string(utf8.RuneError)
		}
		at += size
	}
}

func countEscapes(s string) (extra uint32) {
	for {
		at, spelling := nextEscape(s)
		if at == len(s) {
			return extra
		}
		extra += uint32(len(spelling) - 1)
		s = s[at+1:]
	}
}

// AppendQuoted appends s as a JSON string. It escapes only what JSON demands.
func AppendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	for {
		at, spelling := nextEscape(s)
		out = append(out, s[:at]...)
		if at == len(s) {
			return append(out, '"')
		}
		out = append(out, spelling...)
		s = s[at+1:]
	}
}
