package yaml

// blockHeader is what follows the | or > of a block scalar.
type blockHeader struct {
	chomping byte // '-' drops the final line break, and '+' keeps the empty lines after it too
	indent   int  // 0 if the first line is to tell
}

func (p *parser) blockHeader(parentIndent int) (header blockHeader) {
	for {
		p.pos++
		switch c := p.peek(); {
		case (c == '-' || c == '+') && header.chomping == 0:
			header.chomping = c
		case '1' <= c && c <= '9' && header.indent == 0:
			header.indent = max(parentIndent, 0) + int(c-'0')
		default:
			return header
		}
	}
}

func (p *parser) blockScalar(n *Node, parentIndent int) {
	n.Start = p.pos
	n.Style = Literal
	if p.peek() == '>' {
		n.Style = Folded
	}
	header := p.blockHeader(parentIndent)
	n.End = p.pos
	p.skipBlanks()
	if !p.atLineEnd() {
		p.fail(p.pos, "the text of a block scalar starts on the next line; quote a value that starts with | or >")
	}
	p.pos = p.lineEnd(p.pos)
	p.takeBreak()
	if header.indent == 0 {
		header.indent = max(p.firstIndent(), parentIndent+1, 1)
	}
	n.Indent = int32(header.indent)
	p.blockLines(n, header)
}

// firstIndent looks ahead for the deepest indentation up to the first line that is not empty.
func (p *parser) firstIndent() (deepest int) {
	start := p.pos
	startOfLine := p.lineStart
	for more := true; more; more = p.takeBreak() != "" {
		p.skipSpaces()
		deepest = max(deepest, p.column())
	}
	if p.peek() == '\t' {
		p.fail(p.pos, tabCause)
		return deepest
	}
	p.pos = start
	p.lineStart = startOfLine
	return deepest
}

func (p *parser) blockLines(n *Node, header blockHeader) {
	var out []byte
	lastBreak := ""
	lastFolds := false
	for {
		gapStart := p.pos
		lastEmptyLine := p.skipEmptyLines(header.indent)
		if p.err != nil {
			return
		}
		emptyLines := p.breaksIn(gapStart, p.pos)
		if p.atEnd() || p.column() < header.indent {
			if header.chomping != '-' {
				out = append(out, lastBreak...)
			}
			if header.chomping == '+' {
				out = append(out, emptyLines...)
				n.End = max(n.End, lastEmptyLine)
			}
			n.Text = string(out)
			return
		}
		folds := n.Style == Folded && !isBlank(p.peek())
		if !folds || !lastFolds || lastBreak != "\n" {
			out = append(out, lastBreak...)
		} else if emptyLines == "" {
			out = append(out, ' ')
		}
		n.End = p.lineEnd(p.pos)
		out = append(out, emptyLines...)
		out = append(out, p.text[p.pos:n.End]...)
		p.pos = n.End
		lastBreak = p.takeBreak()
		lastFolds = folds
	}
}

// skipEmptyLines moves past the indentation of the next line that holds more, and returns where the last empty
// line ended, or 0.
func (p *parser) skipEmptyLines(indent int) (end int) {
	for {
		for p.column() < indent && p.peek() == ' ' {
			p.pos++
		}
		if p.column() < indent && p.peek() == '\t' {
			p.fail(p.pos, tabCause)
		}
		if p.breakWidth(p.pos) == 0 {
			return end
		}
		end = p.pos
		p.takeBreak()
	}
}
