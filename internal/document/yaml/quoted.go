package yaml

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const unclosedQuoteCause = "the quote that opens here is not closed"

// closingQuote returns the offset of the quote that closes the one at open, or -1.
func closingQuote(text string, open int) int {
	quote := text[open]
	for at := open + 1; ; at++ {
		length := strings.IndexByte(text[at:], quote)
		if length < 0 {
			return -1
		}
		before := text[at : at+length]
		at += length
		switch {
		case quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case quote == '\'' || (len(before)-len(strings.TrimRight(before, `\`)))%2 == 0:
			return at
		}
	}
}

var (
	specialInSingleQuotes = setOf("'" + breakStarts)
	specialInDoubleQuotes = setOf(`\` + breakStarts)
)

func (p *parser) quoted(n *Node) {
	special := &specialInDoubleQuotes
	n.Style = DoubleQuoted
	if p.peek() == '\'' {
		special = &specialInSingleQuotes
		n.Style = SingleQuoted
	}
	closer := closingQuote(p.text, n.Start)
	if closer < 0 {
		p.fail(n.Start, unclosedQuoteCause)
		return
	}
	n.End = closer + 1
	n.Text = p.text[n.Start+1 : closer]
	if special.index(n.Text) < len(n.Text) {
		n.Text = p.unquote(n.Start, closer, special)
	}
	if p.err == nil {
		p.pos = n.End
	}
}

// isLeftOpen reports whether a quote was more likely left open and met another value's, as in
//
//	a: "one
//	b: "two"
func (p *parser) isLeftOpen(open, closer int) bool {
	if !strings.ContainsAny(p.text[open:closer], "\r\n") {
		return false
	}
	next := closer + 1
	for isBlank(p.byteAt(next)) {
		next++
	}
	return !p.isSeparator(next) && !strings.ContainsRune("#,:]}", rune(p.text[next]))
}

func (p *parser) unquote(open, closer int, special *byteSet) string {
	if p.isLeftOpen(open, closer) {
		p.fail(open, unclosedQuoteCause)
	} else {
		p.pos = open + 1
	}
	out := make([]byte, 0, closer-open)
	for p.pos < closer {
		run := p.text[p.pos:closer]
		run = run[:special.index(run)]
		p.pos += len(run)
		if p.breakWidth(p.pos) > 0 {
			out = append(out, strings.TrimRight(run, " \t")...)
			start, end := p.skipQuotedGap(open)
			out = p.appendFold(out, start, end)
			continue
		}
		out = append(out, run...)
		if p.pos < closer {
			out = p.appendSpecial(out, open)
		}
	}
	return string(out)
}

// skipQuotedGap passes line breaks and indentation inside the quote at open, and returns where they were.
func (p *parser) skipQuotedGap(open int) (start, end int) {
	start = p.pos
	for p.takeBreak() != "" {
		p.skipBlanks()
	}
	end = p.pos
	if p.atEitherMarker() {
		p.fail(open, unclosedQuoteCause)
	}
	return start, end
}

func (p *parser) appendSpecial(out []byte, open int) []byte {
	c := p.peek()
	switch {
	case c == '\'':
		p.pos += len("''")
		return append(out, c)
	case c != '\\':
		p.pos++
		return append(out, c)
	case p.breakWidth(p.pos+1) > 0:
		p.pos++
		escaped := p.breakWidth(p.pos)
		start, end := p.skipQuotedGap(open)
		return append(out, p.breaksIn(start+escaped, end)...)
	}
	r, width := decodeEscape(p.text[p.pos:])
	if width == 0 {
		p.fail(p.pos, `an escape is not valid; write a backslash as \\, or use single quotes`)
	}
	p.pos += width
	return utf8.AppendRune(out, r)
}

var (
	namedEscapes = map[byte]rune{
		'0': 0, 'a': '\a', 'b': '\b', 't': '\t', '\t': '\t', 'n': '\n', 'v': '\v', 'f': '\f', 'r': '\r', 'e': '\x1b',
		' ': ' ', '"': '"', '/': '/', '\'': '\'', '\\': '\\', '_': '\u00a0', 'N': nextLine, 'L': lineSeparator, 'P': paragraphSeparator,
	}
	hexEscapeWidths = map[byte]int{'x': len(`\x00`), 'u': len(`\u0000`), 'U': len(`\U00000000`)}
)

// decodeEscape reads the escape that text starts with. The width is 0 if it is not a valid one.
func decodeEscape(text string) (r rune, width int) {
	if r, isNamed := namedEscapes[text[1]]; isNamed {
		return r, len(`\n`)
	}
	width = hexEscapeWidths[text[1]]
	if width == 0 || width > len(text) {
		return 0, 0
	}
	code, err := strconv.ParseUint(text[2:width], 16, 31)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return rune(code), width
}
