package yaml

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// YAML 1.1 takes these for line breaks, beside CR and LF.
const (
	nextLine           = '\u0085'
	lineSeparator      = '\u2028'
	paragraphSeparator = '\u2029'
)

var unusualInText = func() (set byteSet) {
	for c := range set {
		set[c] = (c < ' ' || c > '~') && c != '\n' && c != '\t'
	}
	return set
}()

// skipUsualText returns the offset of the next byte that is unusualInText. Every byte of a text passes here, so it tests
// eight at a time.
func skipUsualText(text string, at int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		// In ASCII these sums never carry. They set the high bit of a byte that is at least a space, is DEL, and is no LF.
		printable, isDelete, isNoBreak := word+ones*(0x80-' '), word+ones, (word^ones*'\n')+ones*0x7f
		if (word|isDelete|isNoBreak&^printable)&highBits != 0 {
			break
		}
	}
	return at + unusualInText.index(text[at:])
}

// checkCharacters refuses what YAML allows nowhere. After it, a zero byte can only mean the end of the text.
func (p *parser) checkCharacters() {
	text := p.text
	for at := skipUsualText(text, 0); at < len(text); at = skipUsualText(text, at) {
		r, width := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\r':
			p.hasOddBreaks = p.hasOddBreaks || p.byteAt(at+1) != '\n'
		case r == nextLine || r == lineSeparator || r == paragraphSeparator:
			p.hasOddBreaks = true
		case r == '\u00a0':
			p.hasNoBreakSpace = true
		case r < '\u00a0' || width == 1 || r == '\ufffe' || r == '\uffff':
			p.stop(p.syntaxError(at, "the text is not UTF-8, or holds a control character"))
			return
		}
		at += width
	}
}

func (p *parser) byteAt(at int) byte {
	if at < len(p.text) {
		return p.text[at]
	}
	return 0
}

func (p *parser) peek() byte { return p.byteAt(p.pos) }

func (p *parser) atEnd() bool { return p.pos >= len(p.text) }

func (p *parser) column() int { return p.pos - p.lineStart }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// breakWidth is the length of the line break at an offset, or 0 if none is there.
func (p *parser) breakWidth(at int) int {
	switch c := p.byteAt(at); {
	case c == '\n':
		return 1
	case c == '\r' && p.byteAt(at+1) == '\n':
		return 2
	case c == '\r':
		return 1
	case c < utf8.RuneSelf || !p.hasOddBreaks:
		return 0
	}
	r, width := utf8.DecodeRuneInString(p.text[at:])
	if r == nextLine || r == lineSeparator || r == paragraphSeparator {
		return width
	}
	return 0
}

// isSeparator reports whether white space, a line break or the end of the text is at an offset.
func (p *parser) isSeparator(at int) bool {
	return p.byteAt(at) <= ' ' || p.hasOddBreaks && p.breakWidth(at) > 0
}

// atIndicator reports whether pos is at a dash, colon or question mark that stands alone.
func (p *parser) atIndicator(c byte) bool { return p.peek() == c && p.isSeparator(p.pos+1) }

// atLineEnd reports whether only a comment, if anything, is left of the line.
func (p *parser) atLineEnd() bool { return p.atEnd() || p.peek() == '#' || p.breakWidth(p.pos) > 0 }

// lineEnd returns the offset of the next line break, or the end of the text.
func (p *parser) lineEnd(from int) int {
	if p.hasOddBreaks {
		for from < len(p.text) && p.breakWidth(from) == 0 {
			from++
		}
		return from
	}
	length := strings.IndexByte(p.text[from:], '\n')
	switch {
	case length < 0:
		return len(p.text)
	case length > 0 && p.text[from+length-1] == '\r':
		return from + length - 1
	default:
		return from + length
	}
}

// takeBreak passes the line break at pos, and returns what it means in a scalar. With none there it returns "".
func (p *parser) takeBreak() string {
	width := p.breakWidth(p.pos)
	if width == 0 {
		return ""
	}
	p.pos += width
	p.lineStart = p.pos
	if width == utf8.RuneLen(lineSeparator) {
		return p.text[p.pos-width : p.pos]
	}
	return "\n"
}

func (p *parser) skipSpaces() {
	text, at := p.text, p.pos
	for at < len(text) && text[at] == ' ' {
		at++
	}
	p.pos = at
}

func (p *parser) skipBlanks() {
	for isBlank(p.peek()) {
		p.pos++
	}
}

// skipByteOrderMark passes a mark at the start of a line, where joining files leaves one.
func (p *parser) skipByteOrderMark() bool {
	if p.pos != p.lineStart || !strings.HasPrefix(p.text[p.pos:], document.ByteOrderMark) {
		return false
	}
	p.pos += len(document.ByteOrderMark)
	p.lineStart = p.pos
	return true
}

// skipToToken passes white space and comments outside brackets. It reports whether a block collection may open
// where it stops: on a later line than the offset previous, or on any if opensInline is set.
func (p *parser) skipToToken(previous int, opensInline bool) (mayOpen bool) {
	for {
		p.skipSpaces()
		mayOpen = opensInline || p.lineStart > previous
		switch c := p.peek(); {
		case c == '#':
			p.pos = p.lineEnd(p.pos)
		case c == '\t':
			p.skipTabs(mayOpen)
		case ' ' < c && c < utf8.RuneSelf:
			return mayOpen
		case p.takeBreak() == "" && !p.skipByteOrderMark():
			return mayOpen
		}
	}
}

func (p *parser) skipTabs(inIndentation bool) {
	tab := p.pos
	p.skipBlanks()
	if inIndentation && (p.AsKubectl || !p.atLineEnd()) {
		p.fail(tab, tabCause)
	}
}

// skipInFlow passes white space and comments inside brackets.
func (p *parser) skipInFlow() {
	for {
		p.skipBlanks()
		if p.peek() == '#' {
			p.pos = p.lineEnd(p.pos)
		}
		if p.takeBreak() == "" {
			return
		}
	}
}
