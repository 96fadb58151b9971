package yaml

import "strings"

// The first bytes of all line breaks.
const breakStarts = "\n\r\xc2\xe2"

var (
	indicators       = setOf("\x00 \t\r\n-?:,[]{}#&*!|>'\"%@`")
	mayEndBlockPlain = setOf(":#" + breakStarts)
	mayEndFlowPlain  = setOf(":#,?[]{}" + breakStarts)
)

// atPlain reports whether an unquoted scalar starts at pos.
func (p *parser) atPlain(inFlow bool) bool {
	c := p.peek()
	if !indicators[c] {
		return !p.isSeparator(p.pos)
	}
	return (c == '-' || !inFlow && (c == '?' || c == ':')) && !p.isSeparator(p.pos+1)
}

// plain reads an unquoted scalar. To see whether it goes on, it may pass the white space after it.
func (p *parser) plain(n *Node, indent int, inFlow bool) {
	n.End = p.plainLine(inFlow)
	n.Text = p.text[n.Start:n.End]
	var folded []byte
	for p.breakWidth(p.pos) > 0 {
		gapStart := p.pos
		if !p.skipToContinuation(indent, inFlow) {
			break
		}
		start := p.pos
		end := p.plainLine(inFlow)
		if end == start {
			break
		}
		if folded == nil {
			folded = append(folded, n.Text...)
		}
		folded = p.appendFold(folded, gapStart, start)
		folded = append(folded, p.text[start:end]...)
		n.End = end
	}
	if folded != nil {
		n.Text = string(folded)
	}
}

// plainLine moves to where an unquoted scalar stops on this line, and returns its end without trailing blanks.
func (p *parser) plainLine(inFlow bool) (end int) {
	mayEnd := &mayEndBlockPlain
	if inFlow {
		mayEnd = &mayEndFlowPlain
	}
	text, start := p.text, p.pos
	for end = start; end < len(text); end++ {
		if mayEnd[text[end]] && p.endsPlain(end) {
			break
		}
	}
	p.pos = end
	for end > start && isBlank(text[end-1]) {
		end--
	}
	return end
}

func (p *parser) endsPlain(at int) bool {
	switch p.text[at] {
	case ':':
		return p.isSeparator(at + 1)
	case '#':
		return isBlank(p.text[at-1])
	case '\xc2', '\xe2':
		return p.breakWidth(at) > 0
	default:
		return true
	}
}

// skipToContinuation passes line breaks and indentation, and reports whether an unquoted scalar may go on there.
func (p *parser) skipToContinuation(indent int, inFlow bool) bool {
	for p.takeBreak() != "" {
		p.skipSpaces()
		if p.peek() == '\t' && p.column() <= indent {
			if p.AsKubectl {
				p.fail(p.pos, tabCause)
			}
			if !inFlow {
				return false
			}
		}
		p.skipBlanks()
	}
	return (inFlow || p.column() > indent) && !p.atLineEnd() && !p.atEitherMarker()
}

// appendFold appends what the white space between two lines of a scalar means: a space for one line break, and
// otherwise the breaks after the first.
func (p *parser) appendFold(out []byte, start, end int) []byte {
	breaks := p.breaksIn(start, end)
	if breaks == "\n" {
		return append(out, ' ')
	}
	return append(out, strings.TrimPrefix(breaks, "\n")...)
}

// breaksIn returns the line breaks in a stretch of white space, as a scalar holds them.
func (p *parser) breaksIn(start, end int) string {
	const usual = "\n\n\n\n"
	if count := strings.Count(p.text[start:end], "\n"); count <= len(usual) && !p.hasOddBreaks {
		return usual[:count]
	}
	var breaks strings.Builder
	gap := parser{text: p.text[:end], pos: start, hasOddBreaks: p.hasOddBreaks}
	for gap.skipBlanks(); !gap.atEnd(); gap.skipBlanks() {
		breaks.WriteString(gap.takeBreak())
	}
	return breaks.String()
}
